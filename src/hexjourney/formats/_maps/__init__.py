"""Readers of maps."""
