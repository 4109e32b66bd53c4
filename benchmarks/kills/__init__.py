"""SIGKILL at random moments, and what the database holds afterwards."""
