"""A move: one declaration as the rules see it. Each verb of a game is a subclass."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from rerule.domain.engine import core
from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.costs import Cost
from rerule.domain.engine.declared import CombatantT, Declared, OptionsT, TableT
from rerule.domain.engine.declared import Fate as Fate
from rerule.domain.engine.declared import Key as Key
from rerule.domain.engine.declared import Timing as Timing
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.hooks import TURN_END, TURN_START, Hook
from rerule.domain.engine.readings import M, MissingDice, Reading, RollId
from rerule.domain.engine.rerolls import Reroll, judge_rerolls, with_explosions_apart
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.engine.throws import Throwing
from rerule.domain.record.dice import MAIN
from rerule.domain.text.values import Value

AGAIN = "again"
"""In a game that has this purpose, the dice that a house rule explodes may be written there."""

AnyMove: TypeAlias = "Move[Any, Any, Any]"
Aliases: TypeAlias = Mapping[str, Mapping[str, Value]]


class Move(Declared[CombatantT, OptionsT, TableT]):
    """The engine calls `check`, `attempt`, `costs`, `commit`, `roll`, `screen` and `resolve`.

    A declaration that breaks a rule goes on when it is waived, or run as played. So every hook
    after `check` must do what it can with an illegal declaration, and with no `trigger`.
    """

    about: ClassVar[str]
    aims: ClassVar[tuple[int, int | None]] = (0, 0)
    """The least and the most targets that it names."""
    reveals: ClassVar[bool] = False
    """Whether declaring it makes public its actor's latest declaration with `secret=yes`."""
    needs_awareness: ClassVar[bool] = True
    """False for a reaction that is its player's choice, and not something its actor must notice."""
    works_while_down: ClassVar[bool] = False
    """Whether one who is down, and not dead, may declare it."""
    aliases: ClassVar[Aliases] = {}
    """Other words for the verb, each with the keys that it implies. They are not inherited by a
    class that has another `verb`."""
    hooks: ClassVar[tuple[Hook, ...]] = ()
    """Those that it hands to house rules, besides the ones that its base classes list."""
    answers_at: ClassVar[tuple[Hook, ...]] = ()
    """For a `MIDWAY` reaction, the moments at which it steps in. With `TURN_START` or `TURN_END`,
    it answers a turn and no declaration."""
    preset_key: ClassVar[str] = ""
    """The key that a bare word stands for, if it names a shipped item: `cast fireball`."""
    defined_by: ClassVar[str] = ""
    """For a verb that is written as data: the id of its rule."""
    like: ClassVar[str] = ""
    """For such a verb: the game's own that it is modelled on, if any."""
    weapon_types: ClassVar[tuple[str, ...]] = ()
    """If it is unarmed without `with=`: each `type` of item that it could have used."""
    keys_in_a_question: ClassVar[Mapping[str, Value]] = {}
    """What `rerule ask` adds to its line, where a log's silence would be read as a call."""
    item_types: ClassVar[tuple[str, ...]] = ()
    """Each `type` of item that the live table offers for an action, where the rules would take
    more. Without it, they are `weapon_types`, or else all."""
    uses_item: ClassVar[bool] = True
    """False for a reaction that no item bears on. The live table then offers it with none."""

    trigger: "AnyMove | None"
    """The declaration that it answers."""
    reactions: list[AnyMove]
    stepped_in_at: Hook | None = None
    """Of a `MIDWAY` reaction: the moment at which it has stepped in."""
    stepped_in_for: CombatantT | None = None
    """And the one to whom that moment was happening."""

    # What a verb may override.

    @classmethod
    def is_offered(cls, using: str | None, items: Collection[str]) -> bool:
        """Whether the live table prompts one who has these items to react so, `with=` this one."""
        return True

    @classmethod
    def meant_verb(cls, keys: Mapping[str, Value]) -> str:
        """The verb that a line is stored with, where its keys show that it is really another."""
        return cls.verb

    @classmethod
    def sides_for(
        cls, purpose: str, keys: Mapping[str, Value], items: Mapping[str, Mapping[str, Value]]
    ) -> int | None:
        """The die of a roll, where it depends on the keys written and on the actor's items."""
        return None

    @classmethod
    def forgotten_weapon_types(cls, keys: Mapping[str, Value]) -> tuple[str, ...]:
        """`weapon_types`, unless the keys written show that no weapon is meant, as for a kick."""
        return cls.weapon_types

    @property
    def needs_turn(self) -> bool:
        return self.timing is Timing.ACTION

    @property
    def turn_moment(self) -> Hook | None:
        """The start or the end of a turn, if that is when it is declared."""
        return next((e for e in self.answers_at if e in (TURN_START, TURN_END)), None)

    @property
    def needs_trigger(self) -> bool:
        """False for a reaction that may also be declared ahead of what it bears on."""
        return self.timing.is_reaction and self.turn_moment is None

    @property
    def barred_by(self) -> Rule | None:
        """A rule that this reaction breaks whatever its keys, as can be told before anything in
        its exchange is ruled. The live table then need not try it. `check` must still say so."""
        return core.NO_TRIGGER if self.trigger is None and self.needs_trigger else None

    def is_due(self, moment: Hook, subject: CombatantT | None) -> bool:
        """Whether this `MIDWAY` reaction steps in now."""
        return moment in self.answers_at

    @property
    def keeps_turn_order(self) -> bool:
        """False for an action that the game allows in a further turn, or outside the order."""
        return not self.extra

    @property
    def item_used(self) -> Any:
        """The `weapon` of a house rule's formula. A verb that picks one itself says which."""
        return self.named_item

    def threatens(self, combatant: CombatantT) -> bool:
        """Whether this is an attack that the combatant could defend against."""
        return False

    def could_answer(self, earlier: AnyMove) -> bool:
        """Whether this reaction answers that declaration, if no later one fits."""
        if self.timing is Timing.DEFENCE:
            return earlier.threatens(self.actor)
        return earlier.timing is not Timing.DEFENCE and earlier.actor in self.targets

    def check(self) -> Iterable[Violation]:
        """Every rule that it breaks, costs aside. It may be asked twice, and changes nothing."""
        return ()

    def unseal(self, sealed_at: int) -> None:
        """For a verb with a `sealed` key: this is the text of the declaration sealed at that step,
        which was paid for then. Check it, and let it take effect."""

    def attempt(self) -> bool:
        """A roll that comes before payment. If it fails, nothing is paid and nothing happens."""
        return True

    def costs(self) -> Iterable[Cost]:
        return ()

    def commit(self) -> None:
        """Use up whatever else declaring it uses, once it is paid for and before any interrupt."""

    def roll(self) -> None:
        """Make its main roll, after its interrupts and before its defences."""

    def screen(self, defences: Defences) -> None:
        """Admit or dismiss defences out of order. The engine admits the rest, as declared."""

    def resolve(self, defences: Defences) -> None:
        """Take effect. A defence has no turn of its own at this: its attack resolves both."""

    # What a verb may call, besides what `Declared` gives it.

    def house_moment(self, hook: Hook, target: Any = None, **values: Value) -> None:
        """House rules act first, and then the reactions that wait for this moment."""
        super().house_moment(hook, target, **values)
        for each in self.reactions:
            is_waiting = each.timing is Timing.MIDWAY and each.fate is Fate.PENDING
            if is_waiting and each.is_due(hook, target):
                each.stepped_in_at, each.stepped_in_for = hook, target
                self.scene.play(each)

    def unless_missing(self, roll: Callable[[], M], otherwise: str) -> M | None:
        """Make a roll without which the rest still takes effect. As played, its lack is a finding,
        and `otherwise` says what follows from it."""
        try:
            return roll()
        except MissingDice as missing:
            lack = missing.shortfall
            if not self.scene.terms.tolerates(lack.roll.step, core.MISSING_ROLL):
                raise
            why = core.MISSING_ROLL.broken(f"{lack}, so {otherwise}")
            self.report(why, {"asked": lack.asked}, lack.roll)
            return None

    @property
    def usual_verb(self) -> str:
        """What a rule that names verbs should take it for."""
        return self.like or self.verb

    def is_noticed_by(self, combatant: CombatantT) -> bool:
        return combatant.aware and combatant.name not in self.unseen

    def converge(self, *key: Hashable) -> None:
        """`Scene.converge`, with how far each reaction has got. Within a reaction it promises
        nothing, since what that answers may have more to remember."""
        if whole := point_in(self, *key):
            self.scene.converge(*whole)

    def earlier_rivals(self) -> list[AnyMove]:
        """The same actor's reactions to the same declaration, declared before this one."""
        rivals = self.trigger.reactions if self.trigger else []
        return [each for each in rivals if each.actor is self.actor and each.step < self.step]

    def throw(
        self,
        rule: Rule,
        pool: Sum,
        reading: Reading[M],
        purpose: str = MAIN,
        *,
        roller: CombatantT | None = None,
        least: int | None = 1,
        read_by: Rule | None = None,
        keep: Callable[[M], None] | None = None,
        leads_to: Callable[[M], Hashable] | None = None,
        gist: Callable[[M], Hashable] | None = None,
        rerolls: Sequence[Reroll] = (),
    ) -> M:
        """Say how many dice a roll takes, read them, and give their meaning.

        `PURPOSE_dice` is added here. A pool of 0, where `least` allows it, needs no roll. If the
        dice are missing this does not return: the engine deals with it. `keep` may store the
        meaning in a field; the ruling that reads the dice carries that change.

        `leads_to` makes the promise of `Scene.converge` before the roll, as a function of its
        meaning. Exact odds then merge those branches without ruling any of them.

        `gist` promises less, and so serves anywhere: that meanings with the same gist lead to the
        same state, echoes aside, whatever dice came before. Odds then rule only one of them.

        `rerolls` are what the rules grant of this roll. Exact odds assume that none is used.

        `least=None` is for a game that forbids an empty pool instead of raising it: `PURPOSE_dice`
        is added to the pool as it stands, and one that is let stand while still empty takes 1 die.
        """
        roll = RollId(self.step, purpose, (roller or self.actor).name)
        if least is None:
            pool = self.adjusted(pool, purpose, roller).at_least(1)
        else:
            pool = self.adjusted(pool.at_least(least), purpose, roller).at_least(least)
        throwing = Throwing(self, read_by or rule, reading, roll, keep, leads_to, gist=gist)
        throwing.state_pool(rule, pool)
        if not (count := pool.whole):
            return reading.read(())
        written = self.take_dice(roll)
        if reading.explodes and purpose == MAIN:
            written += self.take_dice(roll._replace(purpose=AGAIN))
        if reading.explodes and not (rerolls or reading.rerolls):
            written = with_explosions_apart(written, reading)
        written = judge_rerolls(self, roll, written, (*rerolls, *reading.rerolls))
        told = throwing.read_result(count, written)
        return throwing.read_faces(count, written) if told is None else told


def point_in(move: AnyMove, *key: Hashable) -> tuple[Hashable, ...] | None:
    """The whole key of `Move.converge`, for `leads_to`. None where there is no promise to make."""
    is_wanted = move.trigger is None and move.scene.terms.on_converge
    return (move.step, _progress(move), *key) if is_wanted else None


def _progress(move: AnyMove) -> Hashable:
    return move.fate, move.lacks_dice, len(move.dice), *map(_progress, move.reactions)


def aliases_of(move: type[AnyMove]) -> Aliases:
    """Those that were declared for its own verb, and not for a verb that it derives from."""
    owner = next(each for each in move.__mro__ if "aliases" in vars(each))
    return move.aliases if getattr(owner, "verb", None) == move.verb else {}


def hooks_of(move: type[AnyMove]) -> list[Hook]:
    """A verb's own hook takes the place of an inherited one of the same name."""
    inherited = (hook for each in reversed(move.__mro__) for hook in vars(each).get("hooks", ()))
    return list({(hook.kind, hook.name): hook for hook in inherited}.values())
