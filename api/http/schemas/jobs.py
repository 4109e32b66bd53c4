"""A batch that is polled."""

from typing import Any, Literal

from rerule.api.http.schemas.base import Model, ProblemDetails


class Job(Model):
    id: str
    kind: str
    state: Literal["waiting", "running", "done", "failed"]
    done: int
    total: int | None
    """Null until it has been counted."""
    result: dict[str, Any] | None
    """Once it is done. The route that starts it says what this holds."""
    problem: ProblemDetails | None
    """Once it has failed."""
