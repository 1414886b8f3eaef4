"""Clubs and their games."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    club = sa.ForeignKey("clubs.code", ondelete="CASCADE")
    op.create_table(
        "club_games",
        sa.Column("club", sa.Text, club, primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("evening", sa.Integer, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("played_with", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("club_games_by_evening", "club_games", ["club", "evening"])
    op.create_index("club_games_by_code", "club_games", ["code"])
