"""The use cases of a service with many users: who asks, what they may do, and what they see."""
