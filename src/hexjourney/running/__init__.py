"""Layer 3: ways to run the rules: paused, seen by players, planned and forecast."""
