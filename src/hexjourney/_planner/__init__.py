"""Finding a route, and where each day of it should end."""
