"""The rules of play. Start at `day/phases.py`."""
