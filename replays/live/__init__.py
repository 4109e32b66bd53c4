"""A fight that is still being played: its open exchange, and the lines that may come next."""
