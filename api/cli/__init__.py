"""The `rerule` command."""
