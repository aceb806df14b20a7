"""The travel card game."""
