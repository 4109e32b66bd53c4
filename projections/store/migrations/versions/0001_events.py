"""The events and the import keys, both append-only."""

import sqlalchemy as sa
from alembic import op

from rerule.projections.store.migrations.append_only import make_append_only

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_CLASHES = {
    "rerule_events": "id = NEW.id OR (fight = NEW.fight AND position = NEW.position)",
    "rerule_imports": "rowid = NEW.rowid OR key = NEW.key",
}


def upgrade() -> None:
    op.create_table(
        "rerule_events",
        sa.Column("id", _ID, primary_key=True, autoincrement=False),
        sa.Column("fight", sa.String(36), nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("type", sa.String(100), nullable=False),
        sa.Column("event", sa.LargeBinary, nullable=False),
        sa.UniqueConstraint("fight", "position", name="rerule_events_place"),
    )
    op.create_index("rerule_events_type", "rerule_events", ["type", "id"])
    op.create_table(
        "rerule_imports",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("fight", sa.String(36), nullable=False),
    )
    for table, clash in _CLASHES.items():
        make_append_only(table, clash)
