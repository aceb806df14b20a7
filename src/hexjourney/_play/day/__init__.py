"""The travel day. Start at `phases.py`."""
