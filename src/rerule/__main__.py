"""`python -m rerule`."""

from rerule.api.cli.main import main

main()
