"""The versions that lie one option away from a given one."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rerule.domain.engine.game import Game
from rerule.domain.engine.options import Option
from rerule.domain.forms import Choice, Numeric
from rerule.domain.values import Value, exact
from rerule.domain.versions import Version


def neighbours(game: Game, version: Version) -> Iterator[tuple[str, Value, Version]]:
    """Each single change: the option, its new value, and the version that has it.

    A choice takes each of its other words. A number takes the values of the shipped versions, and
    one step either way: 1, or the least part that its default is counted in.
    """
    for name, option in game.option_slots.items():
        now = version.options.get(name, option.default)
        shipped = [changes[name] for changes in game.versions.values() if name in changes]
        for value in dict.fromkeys([option.default, *shipped, *_near(option, now)]):
            if value != now:
                yield name, value, game.changed(version, {name: value})


def _near(option: Option[Any], now: Value) -> list[Value]:
    form = option.form
    if isinstance(now, bool):
        return [not now]
    if isinstance(form, Choice):
        return list(form.words)
    if isinstance(form, Numeric) and isinstance(now, int | Fraction):
        step = Fraction(1, Fraction(option.default).denominator)
        return [exact(n) for n in (now - step, now + step) if form.least <= n <= form.most]
    return []
