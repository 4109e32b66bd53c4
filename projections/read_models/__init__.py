"""SQL tables for questions across fights, kept from the notification log."""
