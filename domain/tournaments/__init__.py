"""Tournaments: their own history, the results of their fights, and the standings."""
