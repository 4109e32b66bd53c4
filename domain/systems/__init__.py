"""The games that ship with Rerule: one package each, exporting `GAME`."""
