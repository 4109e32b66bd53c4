"""`block`, `dodge` and `parry`."""

from collections.abc import Iterable, Iterator

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.costs import Cost
from rerule.domain.engine.grid import known_distance
from rerule.domain.engine.moves import Key
from rerule.domain.engine.rules import Violation
from rerule.domain.forms import SQUARE, OrNone
from rerule.domain.systems.zelda import hands, movement
from rerule.domain.systems.zelda.book import BOOK, R, T
from rerule.domain.systems.zelda.guards import BLOCK, Defence, block_guard
from rerule.domain.systems.zelda.harm import Guard
from rerule.domain.systems.zelda.sheets import OFF, Gear, StandingBlock
from rerule.domain.systems.zelda.strikes import PARRY_BONUS, UNDEFENDABLE, Strike
from rerule.domain.systems.zelda.wielding import is_heavy
from rerule.domain.values import Square, show, successes

DODGE = BOOK.rule(
    "dodge",
    T | R,
    "Agility + Athletics, against this attack only. Not while `encumbered` or holding a Heavy "
    "weapon. A dodger with a position names `to`: an adjacent, empty square outside the attack's "
    "area. With any success it moves there, after the attack is resolved.",
)
PARRY = BOOK.rule(
    "parry",
    T,
    "Needs a held melee or reach weapon, a Heavy one against a Heavy attack. Not against ranged "
    "attacks, throws or spells, unless `parry_ranged`. Wits + Melee, less 1 if some item is in "
    "the off hand or in both. The first parry costs 1 action; more are free until the parrier's "
    "next turn starts, each with its own roll.",
)


class Answer(Defence):
    """A defence that knows the strike that it meets."""

    @property
    def attack(self) -> Strike | None:
        return self.trigger if isinstance(self.trigger, Strike) else None

    def check(self) -> Iterable[Violation]:
        if self.attack and not self.attack.is_defendable:
            yield UNDEFENDABLE.broken(f"no defence meets {self.attack}")

    def commit(self) -> None:
        if self.attack:
            self.attack.guarded |= {self.actor}


class Block(Answer):
    verb = "block"
    about = "Meet an attack with a shield. The roll stands against later attacks."

    is_block = True

    @property
    def shield(self) -> Gear | None:
        actor = self.actor
        return self.named_item or actor.first_item(self._suits) or actor.first_item(_is_held_shield)

    def _suits(self, item: Gear) -> bool:
        return _is_held_shield(item) and set(item.hands).isdisjoint(self.actor.used_hands)

    @property
    def _held_in(self) -> tuple[str, ...]:
        return self.shield.hands if self.shield else ()

    @property
    def _block(self) -> StandingBlock:
        shield = self.shield.name if self.shield and self.shield.type == "shield" else None
        return StandingBlock(self.attack.rank if self.attack else 1, self.rolled, shield)

    @property
    def guard(self) -> Guard:
        return block_guard(self.actor, self._block, self.verb)

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        if self.shield is None:
            yield BLOCK.broken(f"{self.actor} holds no shield")
        elif not _is_held_shield(self.shield):
            yield BLOCK.broken(f"{self.shield} is not a held shield")
        yield from hands.check_hands(self.actor, self._held_in, to_block=True)

    def commit(self) -> None:
        super().commit()
        hands.use_hands(self, self._held_in, to_block=True)

    def roll(self) -> None:
        actor = self.actor
        pool = Sum.of(("Guts", actor.guts), ("Shields", actor.shields))
        self.rolled = self.roll_successes(BLOCK, self.modified(pool))
        if not actor.is_up:
            return
        block, by_rank = self._block, self.options.block_covers == "rank"
        kept = [
            each for each in actor.blocks if by_rank and StandingBlock(*each).rank != block.rank
        ]
        actor.blocks = (*kept, (block.rank, block.successes, block.shield))
        against = f"attacks of rank {block.rank}" if by_rank else "later attacks"
        self.say(BLOCK, f"{self} stands against {against}, with {successes(self.rolled)}")


def _is_held_shield(item: Gear) -> bool:
    return item.type == "shield" and bool(item.hands)


class Dodge(Answer):
    verb = "dodge"
    about = "Step out of one attack's way."

    to = Key(OrNone(SQUARE), None, "The square to dodge to. A dodger with a position needs it.")

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        actor = self.actor
        if actor.encumbered:
            yield DODGE.broken(f"{actor} is encumbered")
        if heavy := actor.first_item(lambda item: bool(item.hands) and is_heavy(actor, item)):
            yield DODGE.broken(f"{actor} holds {heavy}, which is Heavy")
        if self.to:
            yield from self._check_square(self.to)
        elif actor.at:
            yield DODGE.broken(f"{actor} has a position, so `to=` must name a square")

    def _check_square(self, to: Square) -> Iterator[Violation]:
        if known_distance(self.actor.at, to) not in (1, None):
            yield DODGE.broken(f"{show(to)} is not adjacent to {show(self.actor.at)}")
        elif there := movement.others_in(to, self.actor):
            yield DODGE.broken(f"{show(to)} is filled by {there[0]}")
        elif self.attack and self.attack.covers(to):
            yield DODGE.broken(f"{show(to)} is inside the area of {self.attack}")

    def roll(self) -> None:
        pool = Sum.of(("Agility", self.actor.agility), ("Athletics", self.actor.athletics))
        self.rolled = self.roll_successes(DODGE, self.modified(pool))

    def finish(self, attack_rolled: int) -> None:
        if self.rolled and self.to:
            movement.place(self, self.to, DODGE)


class Parry(Answer):
    verb = "parry"
    about = "Turn a blow with a weapon. After the first, parries are free."

    @property
    def _meets_heavy(self) -> bool:
        return self.attack is not None and self.attack.blow.is_heavy

    def _suits(self, item: Gear) -> bool:
        return _is_held_blade(item) and (not self._meets_heavy or is_heavy(self.actor, item))

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        actor = self.actor
        weapon = (
            self.named_item or actor.first_item(self._suits) or actor.first_item(_is_held_blade)
        )
        if weapon is None:
            yield PARRY.broken(f"{actor} holds no melee or reach weapon")
        elif not _is_held_blade(weapon):
            yield PARRY.broken(f"{weapon} is not a held melee or reach weapon")
        elif not self._suits(weapon):
            yield PARRY.broken(f"{self.attack} is Heavy, and {weapon} is not")
        if self.attack and self.attack.blow.increment and not self.options.parry_ranged:
            yield PARRY.broken("ranged attacks, throws and spells cannot be parried")

    def costs(self) -> Iterable[Cost]:
        yield self.actions(0, "not the first parry") if self.actor.has_parried else self.actions(1)

    def commit(self) -> None:
        super().commit()
        if not self.actor.has_parried:
            self.actor.has_parried = True
            self.say(PARRY, f"{self.actor}'s further parries are free until their next turn")

    def roll(self) -> None:
        actor = self.actor
        is_off_hand_full = any(OFF in item.hands for item in actor.items())
        pool = Sum.of(("Wits", actor.wits), ("Melee", actor.melee))
        pool = pool.minus(int(is_off_hand_full), "off hand full")
        self.rolled = self.roll_successes(PARRY, self.modified(pool))

    def finish(self, attack_rolled: int) -> None:
        if self.attack and not self.attack.is_area and self.rolled > attack_rolled:
            enemy = self.attack.actor.name
            self.actor.parry_bonus_on = tuple(sorted({*self.actor.parry_bonus_on, enemy}))
            text = f"{self} wins {self.rolled} to {attack_rolled}: +1 die against {enemy}"
            self.say(PARRY_BONUS, text)


def _is_held_blade(item: Gear) -> bool:
    return item.type in ("melee", "reach") and bool(item.hands)
