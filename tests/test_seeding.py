"""A seeded property draws the same examples whichever tests ran before it."""

import sys
from importlib import import_module

from hypothesis import given, settings
from hypothesis import strategies as st


def drawn():
    numbers = []

    @settings(derandomize=True, max_examples=20)
    @given(st.lists(st.integers(), min_size=20, max_size=20))
    def draw(some):
        numbers.extend(some)

    draw()
    return numbers


def test_importing_a_module_changes_no_example(write, monkeypatch):
    before = drawn()
    path = write(f"NUMBERS = {list(range(10**6, 10**6 + 300))}", "numerous.py")
    monkeypatch.syspath_prepend(path.parent)
    import_module(path.stem)
    try:
        assert drawn() == before
    finally:
        del sys.modules[path.stem]
