"""What a version of these rules may change."""

from rerule.domain.engine.options import Option, Options
from rerule.domain.forms import COUNT, FLAG, Choice
from rerule.domain.systems.uesrpg.book import C, R, T
from rerule.domain.values import Value


class UesrpgOptions(Options):
    approach = Option(
        Choice("within", "entering"),
        "within",
        "Whether an approach must end nearer than the weapon's range, or provokes at it too.",
        T | R,
    )
    opportunity_spoils = Option(
        FLAG, False, "Whether damage from an opportunity attack cancels what provoked it.", R
    )
    counter_counts = Option(FLAG, True, "Whether a counter is one of the round's attacks.", T)
    ap_refresh = Option(
        Choice("round", "turn"), "round", "Whether AP return each round, or on one's own turn.", C
    )

    attack_limit = Option(COUNT, 2, "The most attacks that a combatant makes in a round.", T)


# `house` is a sample of what a table might change. It is nobody's published variant.
VERSIONS: dict[str, dict[str, Value]] = {
    "standard": {},
    "house": {"approach": "entering", "opportunity_spoils": True, "counter_counts": False},
}
