"""What every reader shares: text, cells, JSON and notes."""
