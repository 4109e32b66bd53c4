"""Signed checkpoints of a chain, and checking a chain against them."""
