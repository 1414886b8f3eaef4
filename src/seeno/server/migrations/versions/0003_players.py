"""Players, their results, and their answers to puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _player() -> sa.Column[str]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player", sa.Text, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("share", sa.Text),
    )
    op.create_index("players_by_share", "players", ["share"], unique=True)
    op.create_table(
        "results",
        _player(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("changed_at", sa.BigInteger, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("seats", sa.Text, nullable=False),
        sa.Column("review_after", sa.BigInteger, nullable=False),
        sa.Column("engine", sa.Text),
        sa.Column("decisions", sa.Integer),
        sa.Column("loss", sa.Double),
        sa.Column("review", sa.Text),
        sa.Column("record", sa.Text, nullable=False),
    )
    op.create_index("results_by_engine", "results", ["engine", "at"])
    op.create_index("results_by_fingerprint", "results", ["player", "fingerprint"])
    op.create_table(
        "pad_players",
        sa.Column(
            "code", sa.Text, sa.ForeignKey("pads.code", ondelete="CASCADE"), primary_key=True
        ),
        _player(),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_index("pad_players_by_player", "pad_players", ["player"])
    op.create_table(
        "puzzle_tries",
        _player(),
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
