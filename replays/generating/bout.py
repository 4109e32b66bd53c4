"""A legal fight, made up exchange by exchange. Each is ruled from the state before it alone."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from random import Random

from msgspec.structs import replace

from rerule.domain import limits
from rerule.domain.engine.game import Game
from rerule.domain.engine.sheets import UP, Field
from rerule.domain.engine.slots import slots_of
from rerule.domain.entries import Assignment, Decree, Entry, Round, Rules, Turn
from rerule.domain.errors import BadInput
from rerule.domain.log import Exchange, Log
from rerule.domain.state import State
from rerule.domain.versions import Version
from rerule.replays.catalog import find_game
from rerule.replays.generating.cast import cast
from rerule.replays.generating.declaring import Ideas
from rerule.replays.generating.drafting import Draft
from rerule.replays.generating.plans import Beat, Part, seeded_beats, seeded_parts
from rerule.replays.notation.reader import read
from rerule.replays.notation.writer import write
from rerule.replays.replay import standing
from rerule.replays.running import by_the_book
from rerule.replays.versions import resolve_version

_IDLE_ROUNDS = 20


def generate(
    game: str, seed: int | str, exchanges: int = 20, *, combatants: int = 4, revive: bool = True
) -> str:
    """The text of a legal, fully rolled fight between two sides: the same for the same arguments.

    `game` is a game or a version, such as `zelda` or `conan/house+reaction_reset:turn`. When a side
    is down, the GM revives the fallen. Without `revive`, the fight ends there, and may be shorter.
    """
    if not 2 <= combatants <= limits.COMBATANTS:
        raise BadInput(f"a fight takes from 2 to {limits.COMBATANTS} combatants, not {combatants}")
    if exchanges < 0:
        raise BadInput(f"a fight cannot have {exchanges} exchanges")
    random = Random(str(seed))
    parts = seeded_parts(random, combatants)
    beats = islice(seeded_beats(random, combatants), exchanges)
    return write(staged(version_of(game), parts, beats, revive=revive))


def version_of(game: str) -> Version:
    return resolve_version(game, None) if "/" in game else find_game(game).version()


def staged(
    version: Version, parts: Sequence[Part], beats: Iterable[Beat], *, revive: bool = True
) -> Log:
    bout = _Bout(version, parts)
    for beat in beats:
        if bout.is_won and not revive:
            break
        bout.play(beat)
        if len(bout.entries) >= limits.ENTRIES:
            raise BadInput(f"the fight would be past the limit of {limits.ENTRIES:,} entries")
    return Log(tuple(bout.entries))


@cache
def _starter(game: Game) -> Log:
    return read(game.starter, file=f"the starter of {game.name}").log


class _Bout:
    def __init__(self, version: Version, parts: Sequence[Part]) -> None:
        self._game = game = find_game(version.game)
        rules = Rules(step=1, version=version)
        self._referee, self._ideas = by_the_book(Log((rules,))), Ideas(game, _starter(game))
        self.entries: list[Entry] = []
        self._state = State()
        for line in (rules, *cast(game, _starter(game), parts)):
            self._add(line)
        self._fresh = self._state
        self._had_turns: list[str] = []
        self._begin_round()

    @property
    def is_won(self) -> bool:
        return len({self._state.value(name, "side") for name in standing(self._state)}) < 2

    def play(self, beat: Beat) -> None:
        names, random = self._state.combatants, Random(beat.action)
        first = beat.actor % len(names)
        for idle in range(_IDLE_ROUNDS):
            if self.is_won or idle > 1:
                self._restore(everyone=idle > 1)
            for actor in (*names[first:], *names[:first]):
                if self._may_act(actor) and self._act(actor, beat, random):
                    return
            self._begin_round()
        raise BadInput(f"no legal action was found for the cast of {self._game.name}'s starter")

    def _may_act(self, actor: str) -> bool:
        return self._state.value(actor, "status") == UP and actor not in self._had_turns[:-1]

    def _act(self, actor: str, beat: Beat, random: Random) -> bool:
        """Take the turn, if need be, and make an exchange; or else change nothing."""
        state, turns = self._state, list[Entry]()
        if self._had_turns[-1:] != [actor]:
            turns.append(Turn(step=len(self.entries) + 1, name=actor))
            state = self._referee.rule(state, Exchange(tuple(turns)))[1]
        step = len(self.entries) + len(turns) + 1
        draft = Draft(self._referee, state, Random(random.getrandbits(32)))
        if not any(map(draft.admit, self._ideas.actions(state, actor, step, random))):
            return False
        for chance in map(Random, beat.reactions):
            for idea in self._ideas.reactions(state, draft.declared, chance):
                # A reaction that rolls nothing is nearly always legal, so would crowd others out.
                if draft.admit(idea, must_roll=chance.random() < 0.8):
                    break
        rolled = draft.rolled()
        if rolled:
            self.entries += (*turns, *rolled.entries)
            self._had_turns += [actor] * len(turns)
            self._state = rolled.after
        return rolled is not None

    def _begin_round(self) -> None:
        self._add(Round(step=0))
        self._had_turns.clear()

    def _restore(self, *, everyone: bool) -> None:
        """Put the fallen back as they joined; or everyone, when all are too spent to act."""
        fields = slots_of(self._game.combatant, Field)
        for name in self._state.combatants:
            now = self._state.fields(name)
            changes = tuple(
                Assignment(field, value)
                for field, value in self._fresh.fields(name).items()
                if now[field] != value and field in fields and fields[field].lasts
            )
            if changes and (everyone or now["status"] != UP):
                self._add(Decree(step=0, name=name, assignments=changes, reason="a second wind"))

    def _add(self, line: Entry) -> None:
        self.entries.append(replace(line, step=len(self.entries) + 1, line=None))
        self._state = self._referee.rule(self._state, Exchange((self.entries[-1],)))[1]
