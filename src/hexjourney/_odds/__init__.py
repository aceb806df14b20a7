"""The odds of a journey, computed or sampled."""
