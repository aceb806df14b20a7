"""Readers of roll tables."""
