"""Damage that no attack deals: `suffer`, `fall`, and `land` to avoid a fall's."""

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import AnyMove, Key, Timing
from rerule.domain.engine.rules import Rule
from rerule.domain.games.conan import damage, hooks
from rerule.domain.games.conan.book import BOOK, R, T
from rerule.domain.games.conan.declarations import ConanMove
from rerule.domain.games.conan.reactions import Reaction
from rerule.domain.games.conan.skill_tests import SkillTest
from rerule.domain.games.conan.stress import BODY, TRACK, TRACKS, Track
from rerule.domain.record.rulings import Kind
from rerule.domain.text.forms import COUNT

LAND = BOOK.rule(
    "land",
    T | R,
    "`fall` deals `dice` combat dice of physical damage, against which only Armor counts. `land` "
    "is an Acrobatics test at `land_difficulty`, and passing avoids all of it. The source only "
    "names this reaction.",
)
HAZARD = BOOK.rule(
    "hazard",
    R,
    "`suffer` deals `dice` combat dice to its actor, less `armor`, or with `of=resolve` less "
    "Courage. It causes Harm as a hit does.",
)


class Hazard(ConanMove):
    """Damage that no attack deals. Its actor is its victim."""

    timing = Timing.ANY_TIME
    hooks = (*hooks.OF_DAMAGE, hooks.SUFFERED)

    @property
    def item_used(self) -> None:
        return None

    def suffer(self, rule: Rule, name: str, dice: int, track: Track) -> None:
        pool = Sum.of((name, dice))
        pool = self.number(hooks.DAMAGE_DICE, pool, self.actor, terms_weapon=dice)
        blow = damage.Blow(self, self.actor, track)
        damage.roll(self, rule, pool, [blow])
        self.moment(hooks.SUFFERED, self.actor, **blow.known)


class Suffer(Hazard):
    verb = "suffer"
    about = "Take damage from a trap, a fire, a horror or the like, at any time and for no action."

    amount = Key(COUNT, 0, "The combat dice that it deals.", name="dice")
    of = Key(TRACK, "vigor", "What it comes off.", aliases=("stress",))

    def resolve(self, defences: Defences) -> None:
        self.suffer(HAZARD, "hazard", self.amount, TRACKS[self.of])


class Fall(Hazard):
    verb = "fall"
    about = "Fall, at any time and for no action."

    height = Key(COUNT, 0, "The combat dice that it deals.", name="dice", required=True)

    def resolve(self, defences: Defences) -> None:
        landing = defences.of(self.actor, Land)
        if landing and landing.has_passed:
            self.say(LAND, f"{self.actor} lands safely, and takes no damage", Kind.MISSED)
            landing.use_momentum(landing.momentum)
        else:
            self.suffer(LAND, "fall", self.height, BODY)


class Land(Reaction, SkillTest):
    verb = "land"
    about = "Land safely from one's own fall, with Acrobatics."
    uses_item = False
    timing = Timing.DEFENCE

    @property
    def skill(self) -> str:
        return "acrobatics"

    def could_answer(self, earlier: AnyMove) -> bool:
        return isinstance(earlier, Fall) and earlier.actor is self.actor

    def base_difficulty(self) -> Sum:
        return Sum.of(("base", self.options.land_difficulty))

    def roll(self) -> None:
        self.make_test(LAND)
