"""Tournaments: the bodies of their requests, and their answers."""

from typing import Annotated, Any

from pydantic import Field

from rerule.api.http.schemas.base import PLAIN, Body, Cause, Model
from rerule.api.http.schemas.requests import Name, Prose, Text
from rerule.api.http.schemas.runs import Version
from rerule.domain.tournaments.events import Call
from rerule.domain.tournaments.results import Kind


class NewTournament(Body):
    name: Name
    rules: Text = Field(examples=["zelda/standard"])
    campaign: Name | None = None
    """Whose tokens reach it. Without one, only tokens for everything do."""


class FightFile(Body):
    name: Annotated[str, Field(min_length=1, max_length=1000, pattern=PLAIN)]
    text: str
    """In the notation. It may name no file."""


class FightFiles(Body):
    files: list[FightFile] = Field(min_length=1, max_length=100)


class NewEntrant(Body):
    entrant: Name
    plays: list[Name] = Field([], max_length=500)
    """Sides and combatants. It replaces what was said before."""
    fight: Text | None = None
    """Only in this one."""


class Withdrawal(Body):
    entrant: Name
    reason: Prose


class NewResult(Body):
    fight: Text
    """The start of an id, or a title."""
    result: Call
    winner: Name | None = None
    """Of a win: a side or an entrant."""
    reason: Prose


class NewReplay(Body):
    rules: Text = Field(examples=["+ranged_tie:defender"])
    fill: Text | None = None
    """A seed from which to roll the dice that a run lacks."""


class TournamentRow(Model):
    id: str
    name: str | None
    campaign: str | None
    rules: str | None
    flaw: str | None
    """Why it does not open. All but its id is then null."""


class Entrant(Model):
    name: str
    plays: list[str]
    in_fights: dict[str, list[str]]


class Tournament(Model):
    id: str
    name: str
    campaign: str | None
    rules: Version
    hash: str
    """The head of its chain."""
    entrants: list[Entrant]


class TournamentEvent(Model):
    position: int
    type: str
    time: str
    by: str | None
    payload: dict[str, Any]
    hash: str


class AddedFile(Model):
    file: str
    id: str | None
    new: bool
    problems: list[Cause]


class AddedFiles(Model):
    files: list[AddedFile]


class Result(Model):
    kind: Kind
    sides: list[str]
    """The winner, or those that drew."""
    declared: bool
    reason: str | None


class TournamentFight(Model):
    id: str
    title: str
    entrants: dict[str, list[str]]
    """By side."""
    result: Result


class Standing(Model):
    rank: int
    entrant: str
    points: int
    won: int
    drawn: int
    lost: int
    open: int


class Standings(Model):
    tournament: Tournament
    unseen: int
    """Fights that are left out, since the token does not reach them."""
    standings: list[Standing]
    fights: list[TournamentFight]
