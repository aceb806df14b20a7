"""Trying a house rule on random journeys."""
