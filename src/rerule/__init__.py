"""Rerule: record a tabletop RPG fight, audit its rulings, and replay it under other rules."""

from pathlib import Path

# In a clone without symlinks, the links beside this file are plain files.
if (Path(__file__).parent / "domain").is_file():
    __path__.append(str(Path(__file__).parents[2]))
