"""Layer 1: the values that the rules speak of. Import them from `hexjourney`."""
