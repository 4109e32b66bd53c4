"""The web pages: results from the service, laid out. They hold no rules."""
