"""How many attacks a round allows."""

from collections.abc import Iterator

from rerule.domain.engine.rules import Violation
from rerule.domain.systems.uesrpg.book import BOOK, C, T
from rerule.domain.systems.uesrpg.deeds import Deed
from rerule.domain.systems.uesrpg.sheets import Fighter
from rerule.domain.values import counted

ATTACK_LIMIT = BOOK.rule(
    "attack-limit",
    T | C,
    "At most `attack_limit` attacks a round. These count: `attack`, `cast` of a damaging spell at "
    "a target, `opportunity`, and `counter` if `counter_counts`; otherwise a counter is neither "
    "counted nor limited. An attack that a rule cancels still counts.",
)


def check_limit(deed: Deed) -> Iterator[Violation]:
    made, limit = deed.actor.attacks, deed.options.attack_limit
    if made >= limit:
        yield ATTACK_LIMIT.broken(f"it is attack {made + 1}, and a round allows {limit}")


def count_attack(deed: Deed) -> None:
    deed.actor.attacks += 1
    text = f"{deed.actor} has made {counted(deed.actor.attacks, 'attack')} this round"
    deed.say(ATTACK_LIMIT, text, numbers={"attacks": deed.actor.attacks})


def clear_attacks(fighter: Fighter) -> None:
    if made := fighter.attacks:
        fighter.attacks = 0
        text = f"{fighter}'s count of {counted(made, 'attack')} returns to 0"
        fighter.scene.say(ATTACK_LIMIT, text)
