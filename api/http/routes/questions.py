"""Questions that run the rules. None of them writes anything."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from rerule.api.http import answering
from rerule.api.http.parameters import Dice, Pool, Rules, Seen, To, Versions, answer, text
from rerule.api.http.schemas import answers, requests, runs
from rerule.api.http.schemas.base import LARGEST_NUMBER

router = APIRouter(prefix="/v1/fights/{id}", tags=["questions"])

FieldName = Annotated[str, text("NAME.FIELD")]

_PAGES = {kind: {"schema": {"type": "string"}} for kind in ("text/markdown", "text/html")}
_INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


@router.get("/replay", response_model=runs.Replay)
async def replay(
    fight: Seen, pool: Pool, dice: Dice, rules: Rules = None, to: To = None
) -> Response:
    """Rule it again, by the book."""
    return answer(await pool.run(answering.replay, fight, rules, to, dice))


@router.get("/compare", response_model=answers.Comparison)
async def compare(fight: Seen, pool: Pool, dice: Dice, rules: Versions = None) -> Response:
    """The fight as played beside each version."""
    return answer(await pool.run(answering.compare, fight, rules or (), dice))


@router.get("/each-option", response_model=answers.OptionEffects)
async def each_option(fight: Seen, pool: Pool, dice: Dice, rules: Rules = None) -> Response:
    """Each single change of an option that alters it."""
    return answer(await pool.run(answering.each_option, fight, rules, dice))


@router.get("/audit", response_model=answers.Audit)
async def audit(fight: Seen, pool: Pool) -> Response:
    """The table's mistakes, and the GM's interventions."""
    return answer(await pool.run(answering.audit, fight))


@router.get("/explain", response_model=answers.Explanation)
async def explain(
    fight: Seen,
    pool: Pool,
    dice: Dice,
    step: Annotated[str, text("A step or label.")],
    rules: Rules = None,
) -> Response:
    """One exchange in full: as played, or with rules or extra dice, by the book."""
    return answer(await pool.run(answering.explain, fight, step, rules, dice))


@router.get("/trace", response_model=answers.Trace)
async def trace(
    fight: Seen, pool: Pool, dice: Dice, of: FieldName, rules: Rules = None, to: To = None
) -> Response:
    """The rulings that gave a field its value."""
    return answer(await pool.run(answering.trace, fight, of, rules, to, dice))


@router.get("/odds", response_model=answers.Odds)
async def odds(fight: Seen, pool: Pool, dice: Dice, of: FieldName, rules: Rules = None) -> Response:
    """A field's distribution at the end of the log, over all missing dice."""
    return answer(await pool.run(answering.odds, fight, of, rules, dice))


@router.post("/what-if", response_model=answers.Comparison)
async def what_if(
    body: requests.Fork, fight: Seen, pool: Pool, dice: Dice, rules: Rules = None
) -> Response:
    """The fight beside a fork of it, both by the book."""
    fork = (str(body.step), body.drop, body.change, body.instead)
    return answer(await pool.run(answering.what_if, fight, *fork, rules, dice))


@router.get("/report", response_class=Response, responses={200: {"content": _PAGES}})
async def report(
    fight: Seen,
    pool: Pool,
    rules: Versions = None,
    dispute: Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER)] = None,
    step: Annotated[str | None, text("A step with no stored dispute.")] = None,
    format: Literal["markdown", "html"] = "markdown",
) -> Response:
    """A report on a dispute, by default the latest."""
    made = await pool.run(answering.report, fight, rules or (), dispute, step, format == "html")
    return Response(made, headers=_INERT, media_type=f"text/{format}")
