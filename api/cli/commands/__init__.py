"""One module for each group of commands. Each reads its arguments, and calls the service."""
