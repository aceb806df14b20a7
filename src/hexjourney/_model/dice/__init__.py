"""Rolls, the dice that make them, and the tables that they are made on."""
