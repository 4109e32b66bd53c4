"""The heads of the chains, tokens, published fights, stored answers, and the read models."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from rerule.projections.store.migrations.append_only import make_append_only

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def _event() -> sa.Column[Any]:
    return sa.Column("event", _ID, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, **more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **more)


def upgrade() -> None:
    op.create_table(
        "rerule_heads",
        sa.Column("fight", sa.String(36), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        _required("hash", sa.String(64)),
    )
    make_append_only(
        "rerule_heads", "rowid = NEW.rowid OR (fight, position) = (NEW.fight, NEW.position)"
    )
    _add_access()
    _add_read_models()


def _add_access() -> None:
    op.create_table(
        "rerule_tokens",
        sa.Column("id", sa.String(16), primary_key=True),
        _required("hash", sa.String(64), unique=True),
        _required("name", sa.Text),
        _required("role", sa.String(20)),
        sa.Column("campaign", sa.Text),
        sa.Column("fight", sa.String(36)),
        _required("combatants", sa.Text),
        sa.Column("issued_by", sa.String(16)),
        _required("issued_at", sa.String(40)),
        sa.Column("revoked_at", sa.String(40)),
    )
    op.create_table("rerule_published", sa.Column("fight", sa.String(36), primary_key=True))
    op.create_table(
        "rerule_answers",
        sa.Column("token", sa.String(16), primary_key=True),
        sa.Column("key", sa.String(200), primary_key=True),
        _required("request", sa.String(64)),
        _required("answer", sa.LargeBinary),
    )


def _add_read_models() -> None:
    op.create_table("rerule_read_progress", _event())
    op.create_table(
        "rerule_read_fights",
        sa.Column("fight", sa.String(36), primary_key=True),
        _required("event", _ID, unique=True),
        _required("time", sa.Text),
        sa.Column("title", sa.Text),
        _required("game", sa.Text),
        _required("version", sa.Text),
        _required("mode", sa.String(20)),
        sa.Column("campaign", sa.Text, index=True),
        sa.Column("tournament", sa.Text),
        sa.Column("parent", sa.Text),
    )
    for table in ("rerule_read_rulings", "rerule_read_findings"):
        op.create_table(
            table,
            _event(),
            _required("fight", sa.String(36)),
            _required("exchange", sa.Integer),
            _required("step", sa.Integer),
            sa.Column("line", sa.Integer),
            sa.Column("actor", sa.Text),
            _required("rule", sa.Text),
            _required("kind", sa.String(40)),
            _required("text", sa.Text),
            _required("is_public", sa.Boolean),
        )
        op.create_index(f"{table}_fight", table, ["fight", "exchange"])
    op.create_index("rerule_read_rulings_rule", "rerule_read_rulings", ["rule", "event"])
    op.create_table(
        "rerule_read_disputes",
        _event(),
        _required("fight", sa.String(36)),
        _required("number", sa.Integer),
        _required("step", sa.Integer),
        _required("claim", sa.Text),
        sa.Column("raised_by", sa.Text),
        _required("status", sa.String(20)),
        sa.Column("reason", sa.Text),
        sa.Column("version", sa.Text),
        _required("rules", sa.Text),
    )
    op.create_index("rerule_read_disputes_fight", "rerule_read_disputes", ["fight", "number"])
