"""Running a tournament, and reviewing it."""
