"""What dice are rolled for, how a d20 is read, and rolls of several kinds of dice."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rerule.domain.engine import core
from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.dice_expressions import MOST_SIDES, Group, Total, read_groups
from rerule.domain.engine.moves import AnyMove
from rerule.domain.engine.readings import Purpose, Reading, RollId, Tally
from rerule.domain.engine.rerolls import judge_rerolls
from rerule.domain.engine.rules import Rule
from rerule.domain.engine.throws import Throwing
from rerule.domain.games.fifth_edition.fields import Creature
from rerule.domain.record.dice import MAIN
from rerule.domain.record.rulings import Kind, Mark
from rerule.domain.text.values import Value

SAVE, CONCENTRATION = "save", "concentration"
DAMAGE, SAVE_DAMAGE, HEALING = "damage", "save_damage", "healing"
OTHER = "other"

_TOTAL = frozenset({"total"})


def _of_a_test(name: str, about: str, *, of_target: bool = False) -> tuple[Purpose, ...]:
    prefix = "" if name == MAIN else f"{name}_"
    return (
        Purpose(name, 20, about, _TOTAL, of_target),
        Purpose(f"{prefix}bonus", 20, "Dice added to that, such as Bless's.", of_target=of_target),
        Purpose(f"{prefix}penalty", 20, "Dice taken off it, such as Bane's.", of_target=of_target),
    )


PURPOSES = (
    *_of_a_test(MAIN, "The actor's d20, or both with advantage or disadvantage."),
    *_of_a_test(SAVE, "A target's saving throw, or its side of a contest.", of_target=True),
    *_of_a_test(CONCENTRATION, "A target's save to keep concentrating.", of_target=True),
    Purpose(DAMAGE, MOST_SIDES, "Its own dice, then any that are added to it.", _TOTAL),
    Purpose(SAVE_DAMAGE, MOST_SIDES, "After a hit: the damage that a save is against.", _TOTAL),
    Purpose(HEALING, MOST_SIDES, "Hit points, or temporary ones.", _TOTAL),
    Purpose(OTHER, MOST_SIDES, "Any other dice of a spell or feature that Rerule does not rule."),
)


@dataclass(frozen=True)
class D20(Reading[int]):
    """The face that counts. Its tally says how many dice show each face."""

    keeps_lowest: bool = False

    @property
    def sides(self) -> int:
        return 20

    def score(self, face: int) -> Tally:
        return face, *(int(each == face) for each in range(1, 21))

    def scored(self, face: int, worth: int) -> Tally:
        return self.score(min(max(worth, 1), 20))

    def meaning(self, tally: Tally) -> int:
        shown = [face for face in range(1, 21) if tally[face]] or [1]
        return shown[0 if self.keeps_lowest else -1]

    def describe(self, meaning: int) -> str:
        return f"a natural {meaning}"

    def mark(self, face: int) -> str:
        return "d20"

    def numbers(self, meaning: int) -> Mapping[str, Value]:
        return {"natural": meaning}


class Named(NamedTuple):
    group: Group
    source: str

    def __str__(self) -> str:
        return f"{self.group} ({self.source})"


def roll_groups(
    move: AnyMove,
    rule: Rule,
    named: Sequence[Named],
    purpose: str,
    roller: Creature | None = None,
    read_as: Callable[[int, Reading[int]], Reading[int]] = lambda place, reading: reading,
    leads_to: Callable[[Sequence[int]], Hashable] | None = None,
) -> list[int]:
    """What each group comes to. Its faces follow those of the group before it."""
    if not named:
        return []
    roll = RollId(move.step, purpose, (roller or move.actor).name)
    (first, *rest), dice = (each.group for each in named), sum(each.group.dice for each in named)
    pool = move.adjusted(Sum(dice, " + ".join(map(str, named)), ()), purpose, roller)
    pool = pool.at_least(dice - first.dice + 1)
    groups = [Group(first.dice + pool.whole - dice, first.sides), *rest]
    parts = [(e.dice, read_as(n, Total(e.sides, purpose))) for n, e in enumerate(groups)]
    Throwing(move, rule, parts[0][1], roll).state_pool(rule, pool)
    written = move.take_dice(roll)
    if not _has_same_sizes(move, roll, groups) and written:
        text = f"{move.name_of(roll)} was made with dice of another size, and does not count here"
        move.say(core.DICE_COUNT, text, Kind.UNUSED)
        written = []
    grants = {(e.rule, e.why): e for _, reading in parts for e in reading.rerolls}
    written = judge_rerolls(move, roll, written, list(grants.values()))
    # Dice too many may be those of something added, such as a Sneak Attack that is barred.
    return read_groups(move, rule, roll, parts, written, has_strays=True, leads_to=leads_to)


def _has_same_sizes(move: AnyMove, roll: RollId, groups: list[Group]) -> bool:
    terms, sizes = move.scene.terms, tuple(g.sides for g in groups for _ in range(g.dice))
    if terms.is_tables_by_the_book:
        return True
    at_table = terms.as_at_table((roll, "sizes"), sizes) or ()
    return all(one == other for one, other in zip(sizes, at_table, strict=False))


def written_total(move: AnyMove, roll: RollId) -> int | None:
    """That of `[17 total]`. In this game it is the whole result, with every modifier."""
    written = move.written_dice(roll)
    return written[0].result.total if len(written) == 1 and written[0].result else None


def is_as_at_table(move: AnyMove, roll: RollId, asked: Hashable) -> bool:
    """Whether this version asks for the roll that the table made."""
    terms = move.scene.terms
    return terms.is_tables_by_the_book or terms.as_at_table((roll, "total"), asked) == asked


def trust_total(move: AnyMove, roll: RollId, total: int, asked: Hashable) -> bool:
    """Take a total with no faces, unless this version asks for another roll than the table's."""
    if not is_as_at_table(move, roll, asked):
        return False
    move.take_dice(roll)
    move.scene.mark(Mark.TRUSTED)
    move.take_on_trust(f"{move.name_of(roll)} is a total of {total}, with no faces")
    return True
