"""Tournaments' events and heads, both append-only, and the read model of how fights ended."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from rerule.projections.store.migrations.append_only import make_append_only

revision = "0003"
down_revision = "0002"

_CLASH = "rowid = NEW.rowid OR (tournament, position) = (NEW.tournament, NEW.position)"


def upgrade() -> None:
    streams: dict[str, list[tuple[str, Any]]] = {
        "rerule_tournament_events": [("type", sa.String(100)), ("event", sa.LargeBinary())],
        "rerule_tournament_heads": [("hash", sa.String(64))],
    }
    for table, columns in streams.items():
        op.create_table(
            table,
            sa.Column("tournament", sa.String(36), primary_key=True),
            sa.Column("position", sa.Integer, primary_key=True),
            *(sa.Column(name, kind, nullable=False) for name, kind in columns),
        )
        make_append_only(table, _CLASH)
    op.create_table(
        "rerule_read_endings",
        sa.Column("fight", sa.String(36), primary_key=True),
        sa.Column("ending", sa.LargeBinary, nullable=False),
        sa.Column("fingerprint", sa.String(64), nullable=False),
    )
