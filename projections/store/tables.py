"""The tables as the latest migration leaves them."""

from sqlalchemy import (
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

METADATA = MetaData()

EVENTS = Table(
    "rerule_events",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("fight", String(36), nullable=False),
    Column("position", Integer, nullable=False),
    Column("type", String(100), nullable=False),
    Column("event", LargeBinary, nullable=False),
    UniqueConstraint("fight", "position", name="rerule_events_place"),
    Index("rerule_events_type", "type", "id"),
)

IMPORTS = Table(
    "rerule_imports",
    METADATA,
    Column("key", String(64), primary_key=True),
    Column("fight", String(36), nullable=False),
)
