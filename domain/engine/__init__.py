"""The order of an exchange, striking, waiving and missing dice, for any game."""
