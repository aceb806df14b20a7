"""An expedition between days: its pace, its provisions and what its players know."""
