"""Live play."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Header, Query, Response
from fastapi.sse import EventSourceResponse, format_sse_event

from rerule.api.answers import choices as chosen
from rerule.api.answers import live as answers
from rerule.api.http import bodies
from rerule.api.http.bodies import LARGEST_NUMBER
from rerule.api.http.idempotency import stored_once
from rerule.api.http.parameters import Asker, Pool, Watching, answer, text
from rerule.api.service.hosting import choices, live, open_exchange
from rerule.api.service.hosting.news import News
from rerule.api.service.hosting.reaction_odds import Weighing
from rerule.domain.access.roles import Right
from rerule.domain.text.characters import name_key

router = APIRouter(prefix="/v1/fights/{id}", tags=["live"])

Preview = Annotated[
    bool, Query(description="If false, `open` is null whatever is open, and the entry is quicker.")
]

_FIELDS = {"id": {"type": "string"}, "data": {"type": "string"}}
_STREAM = {"text/event-stream": {"itemSchema": {"type": "object", "properties": _FIELDS}}}
_PING = format_sse_event(comment="waiting")


@router.post("/entries", status_code=201, response_model=answers.Appended)
@stored_once
def append(id: UUID, body: bodies.Append, caller: Asker, preview: Preview = True) -> Response:
    """Add an entry, as a line of the notation or as JSON."""
    said, parts = body.text or "", body.entry.parts if body.entry else None
    is_private = body.private or body.all_private
    lines = live.Lines(said, body.accept_drift, is_private, parts, body.sent, body.all_private)
    appended = live.append(caller, id, lines, body.expected_version, preview=preview)
    return answer(answers.appended(appended), 201)


@router.post("/rolls", status_code=201, response_model=answers.Appended)
@stored_once
def roll(id: UUID, body: bodies.RollRequest, caller: Asker, preview: Preview = True) -> Response:
    """Give dice that the open exchange waits for, or have the server roll them."""
    asked = live.RollFor(
        body.roller, body.purpose, body.step, body.private, tuple(body.faces or ())
    )
    appended = live.append(caller, id, asked, body.expected_version, preview=preview)
    return answer(answers.appended(appended), 201)


@router.get("/open", response_model=answers.Table)
def get_open_exchange(id: UUID, caller: Asker) -> Response:
    """What it would come to, which rolls it waits for, and who may react."""
    fight = caller.whole(id, Right.READ)
    view = caller.view(fight)
    return answer(answers.table(view, open_exchange.status_of(caller, fight, view)))


def _weighing(
    id: UUID,
    caller: Asker,
    actor: Annotated[str | None, text("Only this combatant's reactions.")] = None,
    every: Annotated[
        bool, Query(description="Every line of each, and not just the first.")
    ] = False,
) -> Weighing:
    fight = caller.whole(id, Right.READ)
    view = caller.view(fight)
    status = open_exchange.status_of(caller, fight, view)
    actors = [each for each in caller.own(fight) if not actor or name_key(each) == name_key(actor)]
    return Weighing(view, status, actors, every=every)


@router.get("/open/odds", response_model=chosen.Risks)
async def get_odds_of_reactions(
    weighing: Annotated[Weighing, Depends(_weighing)], pool: Pool
) -> Response:
    """Who may be hurt in the open exchange: with no reaction, and with each of the caller's."""
    worked_out = await pool.run(weighing.work) if weighing.work else {}
    return answer(chosen.risks(weighing.view, weighing.risks(worked_out)))


@router.get("/choices", response_model=chosen.Choices)
def get_choices(
    id: UUID,
    caller: Asker,
    actor: Annotated[str | None, text("Else the caller's combatant who has the turn.")] = None,
    verb: Annotated[str | None, text("For this action's form, in place of the list.")] = None,
) -> Response:
    """What the caller may do now, reactions aside."""
    fight = caller.whole(id, Right.READ)
    view, is_gm = caller.view(fight), caller.may(Right.RUN, fight)
    found = choices.choices(view, caller.own(fight), is_gm=is_gm, actor=actor, verb=verb)
    return answer(chosen.choices(view, found))


@router.get("/events", response_class=Response, responses={200: {"content": _STREAM}})
def follow(
    id: UUID,
    caller: Asker,
    watcher: Watching,
    last: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=LARGEST_NUMBER)] = None,
    after: Annotated[int, Query(ge=0, le=LARGEST_NUMBER, description="If there is no header.")] = 0,
    wait: Annotated[bool, Query(description="Stay open for events to come.")] = True,
) -> Response:
    """Server-sent events. Each one's id is its position, and its data is its line of the export."""
    position = after if last is None else last
    backlog = caller.events_after(id, position)
    if not wait:
        return Response(_as_events(backlog), media_type="text/event-stream")
    coming = watcher.follow(caller, id, backlog[-1][0] if backlog else position)
    return EventSourceResponse(_stream(backlog, coming))


async def _stream(backlog: News, coming: AsyncGenerator[News, None]) -> AsyncIterator[bytes]:
    yield _as_events(backlog) + _PING
    backlog.clear()
    async with aclosing(coming):
        async for news in coming:
            yield _as_events(news) or _PING


def _as_events(news: News) -> bytes:
    return b"".join(format_sse_event(data_str=line.decode(), id=str(at)) for at, line in news)
