"""Alembic's entry point. The caller gives it a connection that already holds the write lock."""

from alembic import context

from rerule.projections.store.database import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
