"""The ways in: use cases, and the command line that calls them."""
