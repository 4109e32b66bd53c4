"""What a version of these rules may change."""

from rerule.domain.engine.options import Option, Options
from rerule.domain.forms import FLAG, Choice
from rerule.domain.systems.storyteller.book import C, R, T
from rerule.domain.values import Value


class StorytellerOptions(Options):
    rounds = Option(
        Choice("simple", "cinematic"),
        "simple",
        "Whether a defence aborts an action, or spends a movement action and builds a reserve.",
        T,
    )
    abort_cost = Option(
        Choice("free", "willpower"),
        "free",
        "Whether aborting to a defence also needs a Willpower point or roll.",
        T | C,
    )
    botch = Option(
        Choice("revised", "classic"),
        "revised",
        "Whether a botch is a 1 with no die that succeeds, or more 1s than successes.",
        C,
    )
    specialty = Option(
        Choice("double", "reroll", "reroll-ones"),
        "double",
        "Whether a specialty's 10 counts twice or earns a die, and whether a 1 there cancels.",
        C | R,
    )
    ones_on_damage = Option(FLAG, False, "Whether 1s cancel on damage and soak rolls.", C)
    block_weapons = Option(
        Choice("armor", "armor-or-merit"),
        "armor",
        "Whether `living-weapon` or `enhanced` lets one block a weapon without heavy armor.",
        T | R,
    )

    @property
    def is_cinematic(self) -> bool:
        return self.rounds == "cinematic"


VERSIONS: dict[str, dict[str, Value]] = {
    "simple": {},
    "cinematic": {"rounds": "cinematic"},
    "v20": {"abort_cost": "willpower"},
}
