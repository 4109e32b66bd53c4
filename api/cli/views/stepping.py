"""Walking through a run by key."""

import sys

import typer

from rerule.api import phrases
from rerule.api.cli.screen import Screen
from rerule.api.cli.views.replays import show_marks, show_moment, show_state, show_undecided
from rerule.api.service import analysis
from rerule.domain.entries import Equip, Join, Rules, Title
from rerule.replays.replay import Replay

# Arrow keys come as these sequences on Unix, in application mode, and on Windows.
_FORWARD = ("n", " ", "\r", "\x1b[C", "\x1bOC", "\x1b[B", "\xe0M")
_BACK = ("p", "b", "\x7f", "\x1b[D", "\x1bOD", "\x1b[A", "\xe0K")
_QUIT = ("q", "\x1b", "")


def walk(screen: Screen, title: str, replay: Replay, *, in_full: bool) -> None:
    moments, leftovers = replay.moments, analysis.leftovers(replay)
    last = len(moments) - 1
    set_up = (Title, Rules, Join, Equip)
    place = next(
        (n for n, m in enumerate(moments) if not isinstance(m.exchange.entries[0], set_up)), last
    )
    while True:
        moment = moments[place]
        screen.console.clear()
        screen.line((title, "bold"), f" ({phrases.way(replay)}), {place + 1} of {last + 1}")
        screen.line()
        steps = range(moment.exchange.step, moment.exchange.last_step + 1)
        unused = [each for each in leftovers if each.roll.step in steps]
        show_moment(screen, replay, moment, unused, in_full=in_full)
        if replay.stops_at(moment):
            show_undecided(screen, replay)
        screen.line()
        show_state(screen, replay, moment.after)
        show_marks(screen, replay)
        screen.heading(("n or right: next   p or left: back   g: first   G: last   q: quit", "dim"))
        moves = dict.fromkeys(_FORWARD, min(place + 1, last)) | dict.fromkeys(
            _BACK, max(place - 1, 0)
        )
        moves |= {"g": 0, "G": last}
        while (key := _key()) not in moves:
            if key in _QUIT:
                return
        place = moves[key]


def _key() -> str:
    """From a pipe, each character is a key, and its end is the end of the walk."""
    if not sys.stdin.isatty():
        return sys.stdin.buffer.read(1).decode("latin-1")
    try:
        return typer.getchar()
    except (EOFError, KeyboardInterrupt):
        return ""
