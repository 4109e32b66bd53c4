"""The event store: the eventsourcing application, its recorder, and its migrations."""
