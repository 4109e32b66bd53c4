"""What the pytest plugin, `pytest_rerule`, loads once it is needed."""
