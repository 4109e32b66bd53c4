"""The exception list, and the whole tournament under another version. Neither writes history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from rerule.api.service.batches import Workforce
from rerule.api.service.tournaments.desk import Desk
from rerule.api.service.tournaments.surveys import Progress, Surveyed, survey
from rerule.domain.errors import BadInput
from rerule.domain.tournaments import results
from rerule.domain.tournaments.bouts import Bout
from rerule.domain.tournaments.results import Kind, Result
from rerule.domain.tournaments.standings import Standing, standings
from rerule.domain.versions import Version
from rerule.replays.text_files import storable
from rerule.replays.tournaments import exceptions as flagging
from rerule.replays.tournaments.exceptions import Flag
from rerule.replays.tournaments.reruns import Finish, Rerun, rerun


@dataclass(frozen=True)
class Flagged:
    fight: Bout
    flags: tuple[Flag, ...]


def exceptions(desk: Desk, workforce: Workforce, progress: Progress | None = None) -> list[Flagged]:
    question = partial(flagging.in_the_fight, version=desk.history.created.version)
    surveyed = list(survey(desk, question, workforce, progress))
    repeats, found = flagging.repeats([each.bout for each in surveyed]), []
    for each in surveyed:
        flags = list(flagging.in_the_result(desk.history, each.bout))
        flags += [repeats[each.bout.id]] if each.bout.id in repeats else []
        flags += [Flag("unaudited", f"It cannot be audited: {each.error}")] * bool(each.error)
        if flags := [*flags, *(each.answer or ())]:
            found.append(Flagged(each.bout, tuple(flags)))
    return found


class Change(StrEnum):
    NONE = "none"
    FLIPPED = "flipped"
    UNDECIDED = "undecided"
    DECIDED = "decided"
    """It was unfinished as played."""


@dataclass(frozen=True)
class FightReplay:
    fight: Bout
    by_the_book: Result
    """Under the version that its table played, with the table's errors put right."""
    replayed: Result
    differs: bool = False
    step: int | None = None
    line: int | None = None
    options: tuple[str, ...] = ()
    has_table_error: bool = False
    is_filled: bool = False
    withheld: int = 0

    @property
    def change(self) -> Change:
        if self.replayed.is_like(self.fight.result):
            return Change.NONE
        if not self.replayed.is_scored:
            return Change.UNDECIDED
        return Change.FLIPPED if self.fight.result.is_scored else Change.DECIDED

    @property
    def is_tables_doing(self) -> bool:
        """Its result changes just so under the table's own version, with no option changed."""
        is_alike = self.has_table_error and self.replayed.is_like(self.by_the_book)
        return is_alike and self.change is not Change.NONE


@dataclass(frozen=True)
class TournamentReplay:
    version: Version
    fill: str | None
    fights: tuple[FightReplay, ...]
    as_played: tuple[Standing, ...]
    by_the_book: tuple[Standing, ...]
    replayed: tuple[Standing, ...]

    @property
    def options(self) -> dict[str, int]:
        """In how many fights each is to blame, most first."""
        return dict(Counter(name for each in self.fights for name in each.options).most_common())


def require_replayable(desk: Desk, version: Version) -> None:
    if version.game != (game := desk.history.created.version.game):
        raise BadInput(f"{version.name} is not a version of this tournament's {game}")


def replay(
    desk: Desk,
    version: Version,
    fill: str | None,
    workforce: Workforce,
    progress: Progress | None = None,
) -> TournamentReplay:
    require_replayable(desk, version)
    question = partial(rerun, version=version, fill=fill)
    fights = tuple(map(_replayed, survey(desk, question, workforce, progress)))

    def table(ends: Sequence[Result]) -> tuple[Standing, ...]:
        bouts = (replace(each.fight, result=end) for each, end in zip(fights, ends, strict=True))
        return standings(desk.history, bouts)

    return TournamentReplay(
        version,
        fill and storable(fill),
        fights,
        as_played=table([each.fight.result for each in fights]),
        by_the_book=table([each.by_the_book for each in fights]),
        replayed=table([each.replayed for each in fights]),
    )


def _replayed(surveyed: Surveyed[Rerun]) -> FightReplay:
    bout, again, played = surveyed.bout, surveyed.answer, surveyed.bout.ending
    if played is None or bout.result.kind is Kind.VOID:
        return FightReplay(bout, bout.result, bout.result)
    if again is None:
        unknown = Result(Kind.UNDECIDED, reason=f"it cannot be replayed: {surveyed.error}")
        return FightReplay(bout, unknown, unknown, differs=True)

    def result(finish: Finish) -> Result:
        return results.replayed(bout.result, played, finish.ending, finish.lack)

    return FightReplay(
        fight=bout,
        by_the_book=result(again.own),
        replayed=result(again.other),
        differs=again.differs,
        step=again.step,
        line=again.line,
        options=again.options,
        has_table_error=again.has_table_error,
        is_filled=again.own.is_filled or again.other.is_filled,
        withheld=again.withheld,
    )
