"""Readers of creatures and vehicles."""
