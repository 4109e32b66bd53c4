"""The use cases, and their wiring. Every front end calls these, and nothing below them."""
