"""The events and the import keys, both append-only."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_CLASHES = {
    "rerule_events": "id = NEW.id OR (fight = NEW.fight AND position = NEW.position)",
    "rerule_imports": "rowid = NEW.rowid OR key = NEW.key",
}


def upgrade() -> None:
    op.create_table(
        "rerule_events",
        sa.Column("id", sa.Integer, primary_key=True),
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
        refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
        op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
        # INSERT OR REPLACE deletes the old row without firing the trigger above.
        op.execute(
            f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} "
            f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {clash}) {refuse}"
        )
