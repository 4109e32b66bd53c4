"""The event store, and what is rebuilt from its events."""
