"""What a fight is and how it is ruled. Nothing here does I/O."""
