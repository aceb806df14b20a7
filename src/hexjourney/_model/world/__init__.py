"""Coordinates, terrains, hexes, maps and routes."""
