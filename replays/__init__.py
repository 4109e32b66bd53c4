"""Logs, and what is done with them."""
