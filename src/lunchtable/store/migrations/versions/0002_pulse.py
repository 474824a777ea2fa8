"""When a server was last running, and the time that each table is owed for its absence."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("excused", sa.Double, nullable=False, server_default="0"))
    pulse = op.create_table("pulse", sa.Column("at", sa.Double, nullable=False))
    op.bulk_insert(pulse, [{"at": 0}])
