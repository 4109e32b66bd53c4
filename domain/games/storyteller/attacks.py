"""`attack` and `strafe`: the attacks that roll to hit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.hooks import Hook
from rerule.domain.engine.moves import Aliases, Key, Timing
from rerule.domain.engine.rules import Violation
from rerule.domain.games.storyteller import (
    damage,
    disarm,
    firearms,
    grips,
    hits,
    hooks,
    initiative,
    knockdown,
    maneuvers,
    modifiers,
    parry,
    ranges,
    rolls,
)
from rerule.domain.games.storyteller.ambush import AMBUSH
from rerule.domain.games.storyteller.attack_base import AttackBase, Manner
from rerule.domain.games.storyteller.book import BOOK, C, T
from rerule.domain.games.storyteller.defences import Defence
from rerule.domain.games.storyteller.fields import COVER, WEREWOLF, Fighter
from rerule.domain.games.storyteller.maneuvers import MANEUVER, MANEUVERS, Maneuver
from rerule.domain.games.storyteller.modifiers import Modifier
from rerule.domain.games.storyteller.pools import USUAL, Rolled
from rerule.domain.games.storyteller.weapons import (
    AREA,
    FIREARM,
    MELEE,
    MISSILE,
    NATURAL,
    THROWN,
    Gear,
)
from rerule.domain.record.rulings import Kind
from rerule.domain.text.forms import FLAG, WORD, Choice, OrNone
from rerule.domain.text.values import Value, successes

ATTACK = BOOK.rule(
    "attack",
    T | C,
    "Roll Dexterity + Brawl unarmed. With a weapon, roll Dexterity + Melee, Firearms, Archery or, "
    "to throw it, Athletics, at the weapon's `difficulty`. Each success of a defence cancels one "
    "of the attack's, and with none left it misses.",
    forbids=True,
)
STRAFING = BOOK.rule(
    "strafe",
    T,
    "A strafe's successes are shared evenly among its targets, and those left over go to the "
    "first named. A lone target gets half. Dodging it is at +1 difficulty. The damage rolls are "
    "`damage`, `damage2` and `damage3`, in the order of the targets.",
)

_ABILITIES = {FIREARM: "firearms", THROWN: "athletics", MISSILE: "archery", AREA: "archery"}
_PINNED_DICE = 2


class RolledAttack(Rolled, AttackBase):
    rule = ATTACK
    is_physical_act = True
    hooks: ClassVar[tuple[Hook, ...]] = (*hooks.OF_A_SHOT, *hooks.OF_A_HIT, *hooks.OF_A_DAMAGE_ROLL)

    reach = Key(
        OrNone(ranges.REACH), None, "How far a shot goes.", name="range", aliases=("distance",)
    )
    cover = Key(OrNone(COVER), None, "The target's cover against this shot, in place of its field.")
    side = Key(
        OrNone(Choice(*modifiers.SIDES, aliases={"behind": "rear", "side": "flank"})),
        None,
        "Where it comes from, if not the front.",
        name="from",
    )
    offhand = Key(FLAG, False, "Whether it is made with the off hand.", aliases=("off_hand",))

    @cached_property
    def weapon(self) -> Gear | None:
        if self.named_item or not self.maneuver.needs_weapon:
            return self.named_item
        types = self.maneuver.weapons or ()
        suited = [item for each in types for item in self.actor.items() if item.type == each]
        return min(suited, key=lambda item: item.dropped, default=None)

    @cached_property
    def manner(self) -> Manner:
        if self.weapon is None or self.weapon.type == NATURAL:
            return Manner.UNARMED
        is_close = self.weapon.is_hand_to_hand and self.maneuver is not maneuvers.THROW
        return Manner.WEAPON if is_close else Manner.MISSILE

    @cached_property
    def ambush_margin(self) -> int | None:
        """By how much an ambush of its target was won, if this is the attack that follows."""
        ambush = self.actor.ambush
        return ambush[1] if ambush and ambush[0] == self.target.name else None

    @property
    def gun(self) -> Gear | None:
        return self.weapon if self.weapon and firearms.is_fired(self.weapon) else None

    @property
    def traits(self) -> Sequence[str]:
        if self.weapon and self.manner is Manner.MISSILE:
            return "dexterity", _ABILITIES.get(self.weapon.type, "athletics")
        return self.maneuver.attribute, "melee" if self.manner is Manner.WEAPON else "brawl"

    @property
    def takes_action(self) -> bool:
        return self.ambush_margin is None

    @property
    def needs_turn(self) -> bool:
        return self.ambush_margin is None and super().needs_turn

    @property
    def keeps_turn_order(self) -> bool:
        return super().keeps_turn_order and not self._waiting

    @cached_property
    def _waiting(self) -> list[Fighter]:
        defenders = [each.actor for each in self.reactions if each.timing is Timing.DEFENCE]
        return initiative.waiting_to_defend(self.actor, defenders)

    @property
    def damage_modifiers(self) -> Sequence[Modifier]:
        return self.modifiers

    def is_noticed_by(self, combatant: Fighter) -> bool:
        is_ambushed = bool(self.ambush_margin) and combatant is self.target
        return not is_ambushed and super().is_noticed_by(combatant)

    def base_difficulty(self) -> Sum:
        return Sum.of((self.weapon.name, self.weapon.difficulty)) if self.weapon else USUAL

    def circumstances(self) -> Iterator[Modifier]:
        maneuver = self.maneuver
        if maneuver.dice or maneuver.difficulty:
            yield Modifier(MANEUVER, maneuver.name, maneuver.dice, maneuver.difficulty)
        if self.ambush_margin:
            yield Modifier(AMBUSH, "ambush", dice=self.ambush_margin)
        if self.side:
            yield modifiers.SIDES[self.side]
        if self.offhand:
            yield modifiers.OFF_HAND
        if grips.is_pinned(self.target):
            yield Modifier(grips.GRAPPLE, "target held", dice=_PINNED_DICE)
        if self.gun:
            yield from firearms.aimed(self, self.gun)
        if self.manner is Manner.MISSILE:
            yield from ranges.modifiers(self, self.reach, self.cover)
        yield from super().circumstances()

    def check(self) -> Iterable[Violation]:
        weapon, maneuver = self.weapon, self.maneuver
        if weapon and weapon.type == AREA:
            yield ATTACK.broken(f"{weapon} is an area item, which needs `blast`")
        elif weapon is None and maneuver.needs_weapon:
            yield MANEUVER.broken(f"{self.actor} has no weapon for `{maneuver}`")
        elif weapon and maneuver.weapons is not None and weapon.type not in maneuver.weapons:
            hint = "; to run up and strike, write a `move` first" * maneuver.is_tackle
            yield MANEUVER.broken(f"`{maneuver}` cannot be done with {weapon}{hint}")
        yield from disarm.check_held(weapon)
        if self.gun:
            yield from firearms.check(self, self.gun)
        if self.manner is Manner.MISSILE:
            yield from ranges.check(self, self.reach)
        elif self.reach is not None or self.cover:
            self.take_on_trust(f"{self} is no shot, so its range and cover change nothing")
        yield from super().check()

    def commit(self) -> None:
        super().commit()
        if self.actor.misplaced and self.needs_turn and self._waiting:
            initiative.go_ahead(self, self._waiting)
        if self.actor.ambush:
            self.actor.ambush = None
            is_free = self.ambush_margin is not None
            self.say(
                AMBUSH, f"{self} {'is free: it springs' if is_free else 'gives up'} the ambush"
            )
        if self.gun:
            firearms.fire(self, self.gun)

    def announce(self, victim: Fighter, met: hits.Meeting) -> None:
        if left := met.left:
            text = f"{self} hits {victim} with {successes(left)}"
            self.say(ATTACK, text, Kind.HIT, {"left": left})
        else:
            self.say(ATTACK, f"{self} misses {victim}", Kind.MISSED)
        hits.land(self, victim, met)


class Attack(RolledAttack):
    verb = "attack"
    about = (
        "Strike or shoot. Without `with` it is unarmed, unless its maneuver needs a weapon. A hit "
        "needs `damage`, then `soak`."
    )
    aims = (1, 1)
    aliases: ClassVar[Aliases] = {
        word: {} if name == "strike" else {"maneuver": name}
        for word, name in ({each: each for each in MANEUVERS} | maneuvers.OTHER_WORDS).items()
    }
    weapon_types = (MELEE, MISSILE, FIREARM, THROWN, NATURAL)
    hooks = (*hooks.BALANCE, hooks.OPPOSED, hooks.KNOCKED_DOWN, hooks.GRIP)

    chosen = Key(
        Choice(*MANEUVERS, aliases=maneuvers.OTHER_WORDS),
        "strike",
        "What kind of attack it is. Each is a verb too: `Ana kick Bo`.",
        name="maneuver",
        aliases=("manoeuvre",),
    )
    spot = Key(
        OrNone(Choice(*modifiers.TARGETS, aliases=modifiers.TARGET_WORDS)),
        None,
        "What it is aimed at: a size, or `limb`, `hand`, `head`, `eye` or `heart`.",
        name="target",
        aliases=("location",),
    )
    opponents = modifiers.opponents_key()
    drops = Key(OrNone(WORD), None, "The target's item that a `disarm` is aimed at.")

    @classmethod
    def forgotten_weapon_types(cls, keys: Mapping[str, Value]) -> tuple[str, ...]:
        by_maneuver = {"strike": cls.weapon_types, "disarm": (MELEE,), "claw": (NATURAL,)}
        return by_maneuver.get(str(keys.get("maneuver", "strike")), ())

    @cached_property
    def maneuver(self) -> Maneuver:
        own = maneuvers.OF_A_WEREWOLF if self.actor.creature == WEREWOLF else {}
        return own.get(self.chosen) or MANEUVERS[self.chosen]

    @property
    def is_to_the_head(self) -> bool:
        return self.spot == modifiers.HEAD

    @property
    def whole_force(self) -> int:
        return self.count.net

    @property
    def needs_freedom(self) -> bool:
        return not (self.chosen == "bite" and grips.are_clinched(self.actor, self.target))

    def circumstances(self) -> Iterator[Modifier]:
        yield from super().circumstances()
        if self.spot:
            yield modifiers.TARGETS[self.spot]
        yield from modifiers.outnumbered(self.opponents)

    def check(self) -> Iterable[Violation]:
        if self.maneuver is maneuvers.BITE and self.weapon is None and not self._is_close_enough():
            yield MANEUVER.broken(f"{self.actor} has not clinched, held or tackled {self.target}")
        if self.maneuver is maneuvers.AUTO and self.spot:
            yield firearms.FIRE.broken("automatic fire cannot be aimed at a part of the body")
        if self.maneuver is maneuvers.DISARM and not disarm.aimed_at(self.target, self.drops):
            yield disarm.DISARM.broken(f"{self.target} holds no {self.drops or 'weapon'}")
        yield from super().check()

    def _is_close_enough(self) -> bool:
        whom, when = self.actor.tackled or (None, 0)
        has_tackled = whom == self.target.name and self.table.round <= when + 1
        return has_tackled or grips.held_one(self.actor, self.target) is not None

    def resolve(self, defences: Defences) -> None:
        victim, declared = self.target, defences.of(self.target, Defence)
        met = hits.get_past(ATTACK, self, self.count.net, victim, declared)
        cut = parry.cut_by(declared, self, self.count.net)
        # Nothing follows an attack in this game, and only its defence's line bears on later rolls.
        lines = tuple(each.step for each in defences.admitted(Defence))
        self.scene.converge("past the defence", met.as_read_by(self), cut, lines)
        self.announce(victim, met)
        if met.left:
            self._hit(victim, met.left, lines)
        elif cut and isinstance(declared, parry.Parry):
            declared.cut(self, cut)

    def _hit(self, victim: Fighter, left: int, lines: tuple[int, ...]) -> None:
        maneuver = self.maneuver
        if maneuver in (maneuvers.CLINCH, maneuvers.HOLD):
            grips.take_hold(self, victim, is_clinch=maneuver is maneuvers.CLINCH)
        if maneuver is maneuvers.HOLD:
            return
        # House rules may read each figure apart, where the game's own need only what they come to.
        apart = self.has_house_rules
        dealt = damage.roll_damage(
            self, victim, left, lambda n: ("dealt", n, lines, apart and left)
        )
        if maneuver is maneuvers.DISARM:
            disarm.knock_away(self, victim, disarm.aimed_at(victim, self.drops), dealt)
            return
        later = lines if maneuver.balance else ()
        damage.deal(
            self,
            victim,
            dealt,
            lambda soak: ("wounded", (dealt, soak) if apart else max(0, dealt - soak), later),
        )
        if maneuver.balance:
            knockdown.topple(self, victim, maneuver.balance)


class Strafe(RolledAttack):
    verb = "strafe"
    about = "Empty an automatic weapon across up to three targets, who stand within three yards."
    aliases: ClassVar[Aliases] = {"spray": {}}
    aims = (1, len(rolls.DAMAGES))

    @property
    def maneuver(self) -> Maneuver:
        return maneuvers.STRAFE

    def resolve(self, defences: Defences) -> None:
        each, spare = divmod(self.count.net, max(2, len(self.targets)))
        for place, (victim, purpose) in enumerate(zip(self.targets, rolls.DAMAGES, strict=False)):
            share = each + (place < spare and len(self.targets) > 1)
            text = f"{victim} faces {share} of the {successes(self.count.net)} of {self}"
            self.say(STRAFING, text, numbers={"share": share})
            met = hits.get_past(ATTACK, self, share, victim, defences.of(victim, Defence))
            self.announce(victim, met)
            if left := met.left:
                damage.deal(self, victim, damage.roll_damage(self, victim, left, purpose=purpose))
