"""The actions that need no roll: `load`, `draw`, `rest` and `use`."""

from collections.abc import Iterable

from rerule.domain.engine.costs import Cost
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import Key
from rerule.domain.engine.rules import Violation
from rerule.domain.forms import ITEM, OrNone
from rerule.domain.systems.zelda import hands
from rerule.domain.systems.zelda.book import BOOK, R, T
from rerule.domain.systems.zelda.deeds import STAMINA, Deed
from rerule.domain.systems.zelda.sheets import BOTH, HANDS, MAIN, STOWED, Gear

LOAD = BOOK.rule(
    "load", T, "A crossbow must be loaded, at any earlier time, and each shot unloads it."
)
DRAW = BOOK.rule(
    "draw",
    T | R,
    "Drawing is free for an item a size or more below its wielder, and otherwise 1 action. What "
    "that hand held is stowed.",
)

_RESTORED_BY_REST = 4


class Load(Deed):
    verb = "load"
    about = "Load a crossbow. Without `with`, the first that is not loaded."

    @property
    def crossbow(self) -> Gear | None:
        item = self.named_item
        found = [
            each for each in ([item] if item else self.actor.items()) if each.type == "crossbow"
        ]
        return min(found, key=lambda each: each.loaded, default=None)

    def check(self) -> Iterable[Violation]:
        if self.crossbow is None:
            yield LOAD.broken(
                f"{self.using} is no crossbow" if self.using else "it has no crossbow"
            )

    def resolve(self, defences: Defences) -> None:
        if crossbow := self.crossbow:
            crossbow.loaded = True
            self.say(LOAD, f"{self.actor} loads {crossbow}")


class Draw(Deed):
    verb = "draw"
    about = "Take an item in hand, stowing what the hand held."

    using = Key(OrNone(ITEM), None, "The item drawn.", name="with", required=True)
    hand = Key(OrNone(hands.HAND), None, "Where to: `main`, or `both` for a bow or crossbow.")

    @property
    def item(self) -> Gear:
        return self.actor.item(str(self.using))

    def check(self) -> Iterable[Violation]:
        if not self.item.can_be_held:
            yield DRAW.broken(f"{self.item} is a {self.item.type}, which is not held")

    def costs(self) -> Iterable[Cost]:
        yield self.actions(0, "a small item") if self.actor.over(self.item) < 0 else self.actions(1)

    def resolve(self, defences: Defences) -> None:
        item = self.item
        if not item.can_be_held:
            return
        hand = self.hand or (BOTH if item.type in ("bow", "crossbow") else MAIN)
        taken = set(HANDS[hand])
        displaced = [e for e in self.actor.items() if e is not item and taken & set(e.hands)]
        for each in displaced:
            each.hand = STOWED
        item.hand = hand
        stowing = f", and stows {' and '.join(map(str, displaced))}" if displaced else ""
        self.say(DRAW, f"{self.actor} takes {item} in {hands.named(item.hands)}{stowing}")


class Rest(Deed):
    verb = "rest"
    about = "Get back 4 Stamina."

    def resolve(self, defences: Defences) -> None:
        actor = self.actor
        gain = max(0, min(_RESTORED_BY_REST, actor.max_stamina - actor.stamina))
        actor.stamina += gain
        text = f"{actor} gets back {gain} Stamina, to {actor.stamina} of {actor.max_stamina}"
        self.say(STAMINA, text, numbers={"restored": gain})


class Use(Deed):
    verb = "use"
    about = "Use an item or the scenery. Its effect is the GM's to `set`."

    hand = Key(hands.HAND, MAIN, "The hand used.")

    def check(self) -> Iterable[Violation]:
        return hands.check_hands(self.actor, HANDS[self.hand])

    def commit(self) -> None:
        hands.use_hands(self, HANDS[self.hand])
