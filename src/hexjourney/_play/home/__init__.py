"""Going home at the end of a game session."""
