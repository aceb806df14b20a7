"""The rules of play. Start at `day.py`."""
