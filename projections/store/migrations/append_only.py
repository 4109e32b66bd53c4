"""Triggers by which the database itself refuses to change or remove a table's rows."""

from alembic import op

_REFUSE_IN_POSTGRESQL = """
CREATE OR REPLACE FUNCTION rerule_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION USING ERRCODE = 'restrict_violation',
        MESSAGE = TG_TABLE_NAME || ' is append-only';
END $$
"""


def make_append_only(table: str, clash: str) -> None:
    """`clash` finds, in SQLite, the rows that an insert of NEW would replace."""
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_REFUSE_IN_POSTGRESQL)
        op.execute(
            f"CREATE TRIGGER {table}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION rerule_refuse()"
        )
        return
    refuse = f"BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
    op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
    op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
    # INSERT OR REPLACE deletes the old row without firing the trigger above.
    op.execute(
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} "
        f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {clash}) {refuse}"
    )
