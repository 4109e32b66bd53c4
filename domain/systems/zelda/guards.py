"""What the three defences share, as an attack sees them."""

from rerule.domain.engine.moves import Timing
from rerule.domain.systems.zelda.book import BOOK, R, T
from rerule.domain.systems.zelda.deeds import Deed
from rerule.domain.systems.zelda.harm import Guard
from rerule.domain.systems.zelda.sheets import Fighter, StandingBlock

BLOCK = BOOK.rule(
    "block",
    T | R,
    "Needs a held shield. Guts + Shields. With any success the shield's `armor` adds to the "
    "blocker's. The roll stands until the blocker's next turn starts, and meets each later attack "
    "in full, at no cost, unless the blocker declares a defence against that attack. A new block "
    "replaces it. Under `block_covers: rank`, an attack's rank is its place among the attacks and "
    "spells that its maker has declared as actions this turn (a released one is a first); a block "
    "stands only against the rank that it was rolled against, and replaces only that rank's.",
)


class Defence(Deed):
    timing = Timing.DEFENCE

    is_block = False
    rolled = 0

    @property
    def guard(self) -> Guard:
        return Guard(self.verb, self.rolled)

    def finish(self, attack_rolled: int) -> None:
        """Take any effect that waits until the attack is resolved."""


def block_guard(fighter: Fighter, block: StandingBlock, name: str) -> Guard:
    shield = fighter.item(block.shield) if block.shield else None
    return Guard(name, block.successes, is_block=True, shield=shield)


def standing_guard(attack: Deed, rank: int, fighter: Fighter) -> Guard | None:
    """The fighter's earlier block that stands against an attack of this rank."""
    blocks = fighter.standing_blocks
    if not blocks or not fighter.is_up or not attack.is_noticed_by(fighter):
        return None
    if attack.options.block_covers == "rank":
        blocks = [block for block in blocks if block.rank == rank]
    return block_guard(fighter, blocks[-1], "standing block") if blocks else None
