"""Polling and cancelling a job. Any route may start one, and answer with `accepted`."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Request, Response

from rerule.api.http.batch_jobs import Job, JobBoard
from rerule.api.http.parameters import Asker, answer
from rerule.api.http.schemas import jobs
from rerule.domain.access import Right

router = APIRouter(prefix="/v1", tags=["jobs"])


async def _board(request: Request) -> JobBoard:
    board: JobBoard = request.app.state.jobs
    return board


Board = Annotated[JobBoard, Depends(_board)]


def accepted(job: Job) -> Response:
    """For a route with `status_code=202, response_model=jobs.Job`:

    return accepted(board.start(caller.require(Right.READ), "kind", task))
    """
    response = answer(job.document(), 202)
    response.headers["Location"] = f"{router.prefix}/jobs/{job.id}"
    return response


@router.get("/jobs/{job_id}", response_model=jobs.Job)
def get_job(job_id: UUID, caller: Asker, board: Board) -> Response:
    """Only the token that started it finds it."""
    return answer(board.find(caller.require(Right.READ), job_id).document())


@router.delete("/jobs/{job_id}", status_code=204)
def cancel_job(job_id: UUID, caller: Asker, board: Board) -> None:
    """Stop it if it has not ended, and forget it."""
    board.cancel(caller.require(Right.READ), job_id)
