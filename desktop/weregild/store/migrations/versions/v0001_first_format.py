"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "setting",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "record",
        sa.Column("shelf", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("data", sa.String, nullable=False),
    )
    op.create_table(
        "entry",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("encounter", sa.String, nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("changes", sa.LargeBinary),
        sa.Column("undone", sa.Boolean, nullable=False, index=True),
        sa.Column("part_of", sa.Integer, index=True),
        sa.Column("superseded_by", sa.Integer, index=True),
    )
    op.create_table(
        "line",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("entry", sa.Integer, nullable=False, index=True),
        sa.Column("encounter", sa.String, nullable=False, index=True),
        sa.Column("data", sa.String, nullable=False),
    )
    op.create_table(
        "draft",
        sa.Column("encounter", sa.String, primary_key=True),
        sa.Column("data", sa.String, nullable=False),
    )
