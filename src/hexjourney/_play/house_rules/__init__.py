"""How the day consults house rules: what it shows them, asks them and lets them do."""
