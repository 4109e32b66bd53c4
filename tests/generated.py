"""Hypothesis strategies for whole fights, in any game.

Each starts from the cast and the lines of a case, since those reach rules that lines drawn from
nothing would seldom meet. It adds lines made from the game's own verbs, keys and fields.
"""

from contextlib import suppress

from hypothesis import note
from hypothesis import strategies as st
from msgspec.structs import replace

from rerule.domain import forms
from rerule.domain.dice import Dice, Die
from rerule.domain.engine.moves import Key
from rerule.domain.engine.sheets import Field
from rerule.domain.engine.slots import slots_of
from rerule.domain.entries import Declaration, Decree, Equip, Join, Round, Rules, Turn
from rerule.domain.errors import BadInput
from rerule.domain.rulings import Kind
from rerule.domain.values import show
from rerule.replays.catalog import find_game
from rerule.replays.neighbours import neighbours
from rerule.replays.notation.reader import read
from rerule.replays.notation.words import spell
from rerule.replays.notation.writer import write_entry
from rerule.replays.running import as_played, by_the_book
from rerule.replays.supplies import Supplies
from tests.corpus import scripts_of

_TEXTS = ["x", "a reason", 'say "no"', "#1 [sic]", "ünï — çödé", "a=b", "<b>[/]"]


class Author:
    """Writes lines for the cast of one case."""

    def __init__(self, game, random, log=None):
        self.game, self.random = find_game(game), random
        self.log = log or random.choice(scripts_of(game)).log
        self.names = list(dict.fromkeys(self.log.names))
        self.equips = [each for each in self.log.entries if isinstance(each, Equip)]

    def set_up(self):
        """The `rules` line, perhaps with an option changed, and every `join` and `item`."""
        versions = [self.game.version(name) for name in self.game.versions]
        changed = [version for _, _, version in neighbours(self.game, self.log.version)]
        version = self.random.choice(self.random.choice([[self.log.version], versions, changed]))
        cast = [each for each in self.log.entries if isinstance(each, Join | Equip)]
        return [write_entry(each) for each in (Rules(step=1, version=version), *cast)]

    def name(self):
        return spell(self.random.choice(self.names))

    def value(self, form, actor):
        choose = self.random.choice
        if isinstance(form, forms.OrNone):
            return self.value(form.form, actor)
        if isinstance(form, forms.ListOf):
            return self.value(form.each, actor)
        if isinstance(form, forms.Choice):
            return choose(form.words)
        if isinstance(form, forms.Numeric):
            fractions = ["1/4", "5/2"] * isinstance(form, forms.Amount)
            return choose([0, 1, 1, 2, 3, 5, 12, -1, form.most, *fractions])
        items = [spell(each.name) for each in self.equips if actor in each.owners] or ["none"]
        square = f"{self.random.randint(-1, 3)},{self.random.randint(-1, 2)}"
        return {
            forms.FLAG: choose(["yes", "yes", "no"]),
            forms.ITEM: choose(items),
            forms.COMBATANT: self.name(),
            forms.SQUARE: square,
        }.get(form, spell(choose(_TEXTS)))

    def keys(self, slots, actor, count):
        chosen = [each for each in slots.values() if each.required and isinstance(each, Key)]
        chosen += self.random.sample(list(slots.values()), min(count, len(slots)))
        return " ".join(f"{s.name}={self.value(s.form, actor)}" for s in dict.fromkeys(chosen))

    def dice(self):
        rolls = []
        for purpose in self.game.purposes:
            if self.random.random() < (0.8 if purpose.name == "main" else 0.5):
                sides = purpose.sides if purpose.name == "main" else min(purpose.sides, 10)
                count = self.random.choice([1, 1, 2, 2, 3, 4, 5, 6, 8])
                faces = " ".join(str(self.random.randint(1, sides)) for _ in range(count))
                faces = self.random.choice([faces] * 12 + ["2 successes", "3 total", f"1>{faces}"])
                rolls.append(
                    f"[{faces}]" if purpose.name == "main" else f"{purpose.name}=[{faces}]"
                )
        return " ".join(rolls)

    def declaration(self, actor=None, verbs=None):
        """Without dice."""
        actor = actor or self.random.choice(self.names)
        move = self.random.choice(verbs or self.game.verbs)
        least, most = move.aims
        targets = self.random.sample(
            self.names,
            min(len(self.names), self.random.randint(least, 2 if most is None else most)),
        )
        slots = slots_of(move, Key) | self.game.dice_keys
        keys = self.keys(slots, actor, self.random.choice([0, 0, 1, 2]))
        if "with=" not in keys and self.random.random() < 0.4:
            keys += f" with={self.value(forms.ITEM, actor)}"
        return " ".join([spell(actor), move.verb, *map(spell, targets), keys])

    def any_line(self, steps):
        fields = slots_of(self.game.combatant, Field)
        step = self.random.randint(2, steps)
        return self.random.choice(
            [
                *[f"{self.declaration()} {self.dice()}" for _ in range(7)],
                f"turn {self.name()}",
                f"turn {self.name()}",
                "round",
                "resolve",
                f"{self.name()} roll {self.dice()}",
                f"{self.name()} cancel",
                f"called {self.name()} {self.keys(fields, None, 1)}",
                f"set {self.name()} {self.keys(fields, None, 2)}",
                f"set {self.name()} {self.game.vitals[0]}-=2 x.luck+=1/2",
                f"set table {self.keys(slots_of(self.game.table, Field), None, 1)}",
                f'void {step} reason="a slip"',
                f'amend {step} mod=1 {self.dice()} reason="a slip"',
                f'{self.name()} {self.random.choice(["do", "respond"])} "a stunt" [3]',
                f"note {spell(self.random.choice(_TEXTS))} time=2026-01-02T03:04",
            ]
        )


def readable(lines):
    """The lines as text, less those that are bad input. Illegal ones stay."""
    while True:
        text = "\n".join(lines) + "\n"
        try:
            as_played(read(text).log).run()
            return text
        except BadInput as error:
            del lines[error.problems[0].line - 1]


def _wild(game, random):
    author = Author(game, random)
    lines = author.set_up()
    for entry in author.log.entries:
        if not isinstance(entry, Rules | Join | Equip) and random.random() < 0.85:
            lines.append(write_entry(entry, author.log))
        while random.random() < 0.35:
            lines.append(author.any_line(len(lines)))
    return readable(lines[:70])


def _with_its_dice(lines, exchange, seed):
    """The exchange with just the dice that it needs, or None if it breaks a rule."""
    with suppress(BadInput):
        log = read("\n".join([*lines, *exchange])).log
        outcome = by_the_book(log, provider=Supplies(log, fill=seed)).run().outcomes[-1]
        # What is moot was never checked, so it is not known to be legal.
        if any(each.kind in (Kind.BROKEN, Kind.WAIVED, Kind.MOOT) for each in outcome.rulings):
            return None
        entries = {each.step: each for each in outcome.exchange.entries}
        for ruling in filter(lambda each: each.throw, outcome.rulings):
            throw, entry = ruling.throw, entries[ruling.step]
            roller = None if throw.roller == entry.actor else throw.roller
            dice = Dice(throw.purpose, tuple(Die(each.face) for each in throw.dice), None, roller)
            entries[ruling.step] = replace(entry, rolls=(*entry.rolls, dice))
        return [write_entry(each) for each in entries.values()]
    return None


def _legal(game, random):
    author = Author(game, random)
    lines, health = author.set_up(), author.game.vitals[0]
    for exchange in author.log.exchanges[:45]:
        first = exchange.entries[0]
        if not exchange.is_contest:
            # Even a right call undoes a decreed status, since it works the status out again.
            if isinstance(first, Round | Turn | Decree) and "status=" not in write_entry(first):
                lines.append(write_entry(first))
            continue
        declared = [each for each in exchange.entries if isinstance(each, Declaration)]
        bare = [write_entry(replace(each, rolls=(), answers=None)) for each in declared]
        extended = [
            *bare,
            author.declaration(verbs=[v for v in author.game.verbs if v.timing.is_reaction]),
        ]
        for attempt in (extended, bare, bare[:1]) if bare else ():
            if rolled := _with_its_dice(lines, attempt, str(random.random())):
                lines += rolled
                name = random.choice(author.names)
                value = by_the_book(read("\n".join(lines)).log).run().state.value(name, health)
                lines += [f"called {spell(name)} {health}={show(value)}"] * random.randint(0, 1)
                break
    return "\n".join(lines) + "\n"


def _fights(make, game):
    def noted(random):
        text = make(game, random)
        note(text)
        return text

    return st.randoms(use_true_random=True).map(noted)


def wild_fights(game):
    """Text that reads, with illegal declarations, wrong dice and corrections in it."""
    return _fights(_wild, game)


def legal_fights(game):
    """Text that breaks no rule. Each line is one step."""
    return _fights(_legal, game)
