"""What an attack's successes do to one who meets them: cancelling, damage and stun."""

from msgspec import Struct

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.sheets import DEAD, DOWN
from rerule.domain.rulings import Kind
from rerule.domain.systems.zelda.book import BOOK, C, R, T
from rerule.domain.systems.zelda.deeds import Deed
from rerule.domain.systems.zelda.sheets import Fighter, Gear
from rerule.domain.systems.zelda.wielding import UNARMED, Blow
from rerule.domain.values import counted, show, successes

CANCEL = BOOK.rule(
    "cancel",
    T | R,
    "Each defence success cancels an attack success. The attack hits if any are left. On a tie at "
    "1 or more, melee misses; a ranged attack, throw or spell hits with 1 success if `ranged_tie` "
    "is `attacker`.",
)
DAMAGE = BOOK.rule(
    "damage",
    T,
    "Weapon damage, plus `extra_success_damage` for each success left after the first, less "
    "armor; at least `min_damage`.",
)
FINAL_HEART = BOOK.rule(
    "final-heart",
    T | C | R,
    "Hearts stop at 0, and the combatant is down. A later hit that deals damage takes the Final "
    "Heart, and it is dead, unless the hit is unarmed.",
)
STUN = BOOK.rule(
    "stun",
    T | C,
    "A stunning attack adds 1 `stun` (at most 3) if it hits, or if it had any success and met a "
    "block.",
)

_MOST_STUN = 3


class Guard(Struct, frozen=True):
    """A defence as the attack meets it."""

    name: str
    successes: int
    is_block: bool = False
    shield: Gear | None = None


class Clash(Struct, frozen=True):
    """One attack roll against one fighter."""

    attack: Deed
    blow: Blow
    rolled: int
    victim: Fighter
    guard: Guard | None

    def settle(self) -> bool:
        """Rule it, and tell whether it hit."""
        left = self._successes_left()
        if left:
            text = f"{self.attack} hits {self.victim} with {successes(left)}"
            self.attack.say(CANCEL, text, Kind.HIT, {"left": left})
            self._wound(self._damage(left))
        else:
            self.attack.say(CANCEL, f"{self.attack} misses {self.victim}", Kind.MISSED)
        if self.blow.stuns and (left or (self.rolled and self.guard and self.guard.is_block)):
            self._stun("by the hit" if left else "through the block")
        return left > 0

    def _successes_left(self) -> int:
        if self.guard is None:
            return self.rolled
        cancelled = min(self.rolled, self.guard.successes)
        left = self.rolled - cancelled
        text = f"{self.victim}'s {self.guard.name} cancels {cancelled} of {successes(self.rolled)}"
        if self.blow.increment and self.rolled == self.guard.successes > 0:
            winner = self.attack.options.ranged_tie
            left = int(winner == "attacker")
            text += f"; at range the tie goes to the {winner}"
        numbers = {"attack": self.rolled, "defence": self.guard.successes, "left": left}
        self.attack.say(CANCEL, text, Kind.CANCELLED, numbers)
        return left

    def _damage(self, left: int) -> Sum:
        options, blow, guard = self.attack.options, self.blow, self.guard
        counting = left if blow.rule is UNARMED and options.unarmed_successes == "all" else left - 1
        damage = Sum.of((blow.source, blow.damage))
        if counting:
            each = options.extra_success_damage
            damage = damage.plus(counting * each, f"{successes(counting)} × {show(each)}")
        damage = damage.minus(self.victim.armor, "armor")
        if guard and guard.shield and guard.successes:
            damage = damage.minus(guard.shield.armor, guard.shield.name)
        return damage.at_least(options.min_damage)

    def _wound(self, damage: Sum) -> None:
        victim, was_down = self.victim, self.victim.status == DOWN
        had = victim.hearts
        victim.hearts = max(0, had - damage.total)
        self.attack.say(
            UNARMED if self.blow.rule is UNARMED else DAMAGE,
            f"{victim} takes {counted(damage.total, 'heart')}: {damage}",
            Kind.DAMAGE,
            {**damage.numbers, "damage": damage.total},
        )
        if not damage.total or victim.hearts or victim.status == DEAD:
            return
        if had or not was_down:
            victim.status = DOWN
            victim.settle()
            self.attack.say(FINAL_HEART, f"{victim} has no hearts left, and is down")
        elif self.blow.rule is UNARMED:
            self.attack.say(FINAL_HEART, f"An unarmed hit spares {victim}'s Final Heart")
        else:
            victim.status = DEAD
            self.attack.say(FINAL_HEART, f"{victim} loses the Final Heart, and is dead")

    def _stun(self, how: str) -> None:
        self.victim.stun = max(self.victim.stun, min(self.victim.stun + 1, _MOST_STUN))
        text = f"{self.victim} is stunned {how}: stun is {self.victim.stun}"
        self.attack.say(STUN, text, numbers={"stun": self.victim.stun})
