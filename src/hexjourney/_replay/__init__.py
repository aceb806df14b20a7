"""Pausing a procedure, and what players may see of it."""
