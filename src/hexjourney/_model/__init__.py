"""The values that the rules speak of."""
