"""Knockdown, Stun and Nonlethal, and `resist`. Most other qualities are data, in `content/`."""

from collections.abc import Iterable
from typing import NamedTuple

from rerule.domain.engine.moves import Key
from rerule.domain.engine.rules import Violation
from rerule.domain.games.conan import conditions, hooks
from rerule.domain.games.conan.attack_base import EXPLOIT, AnswerToHit, AttackBase
from rerule.domain.games.conan.book import BOOK, C
from rerule.domain.games.conan.doom import doom_cost, pay_late
from rerule.domain.games.conan.fields import Character
from rerule.domain.games.conan.spends import Spends
from rerule.domain.text.forms import Choice, OrNone

QUALITIES = BOOK.rule(
    "qualities",
    C,
    "With at least one Effect, Knockdown leaves the target prone, and Stun leaves it staggered. "
    "The target may `resist` each for 1 Doom per Effect. A Nonlethal hit dazes in place of any "
    "Harm.",
    forbids=True,
)

_CONDITION_FROM = {"knockdown": "prone", "stun": "staggered"}


class Qualities(NamedTuple):
    """Each has the name of a weapon's field."""

    knockdown: bool
    stun: bool
    nonlethal: bool


def _has(attack: AttackBase, quality: str) -> bool:
    usual = hooks.usual(int(bool(attack.weapon and getattr(attack.weapon, quality))))
    return attack.number(hooks.QUALITIES[quality], usual).whole > 0


def of_hit(attack: AttackBase, spends: Spends) -> Qualities:
    for what in attack.weapon.unruled if attack.weapon else ():
        attack.skip_check(what)
    if attack.exploit_dice is not None:
        attack.say(EXPLOIT, f"The Exploit adds Piercing 2 to {attack}")
    has = Qualities(*(_has(attack, each) for each in Qualities._fields))
    return has._replace(nonlethal=True) if spends.subdue else has


def impose_conditions(attack: AttackBase, victim: Character, has: Qualities, effects: int) -> None:
    for quality, condition in _CONDITION_FROM.items():
        if not (effects and getattr(has, quality) and victim.is_up):
            continue
        answers = (each for each in attack.standing(Resist) if each.actor is victim)
        answer = next((each for each in answers if each.quality in (None, quality)), None)
        if not (answer and answer.pays_to_ignore(quality, effects)):
            conditions.impose(attack, victim, condition, quality.title())


class Resist(AnswerToHit):
    verb = "resist"
    about = "Pay 1 Doom for each Effect, to ignore a hit's Knockdown or Stun."
    uses_item = False
    hooks = (hooks.RESIST_PRICE,)

    quality = Key(OrNone(Choice(*_CONDITION_FROM)), None, "Which one, if not both.")

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        named = (self.quality,) if self.quality else tuple(_CONDITION_FROM)
        if self.attack and not any(_has(self.attack, each) for each in named):
            yield QUALITIES.broken(f"{self.attack} has no {' or '.join(map(str.title, named))}")

    def pays_to_ignore(self, quality: str, effects: int) -> bool:
        price = hooks.as_price(self.number(hooks.RESIST_PRICE, hooks.usual(effects)))
        return pay_late(self, doom_cost(self, QUALITIES, price, f"to ignore {quality.title()}"))
