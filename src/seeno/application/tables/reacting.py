"""The fixed reactions. They are entries of the log, which is how other processes hear of them."""

from seeno.application.tables import Sender
from seeno.tables.entries import ReactionName
from seeno.tables.errors import TooManyError
from seeno.tables.log import REACTIONS_KEPT_MS, Change


def react(change: Change, sender: Sender, reaction: ReactionName) -> None:
    """Show the table one of the fixed reactions."""
    table, limits = change.table, sender.limits
    id = table.seats[table.own_seat(sender.key)].id
    if table.reaction_count >= limits.reactions_per_table:
        raise TooManyError("server.too_many_reactions")
    since = change.at - REACTIONS_KEPT_MS
    lately = sum(earlier.member == id and earlier.at > since for earlier in table.reactions)
    if lately >= limits.reactions_per_ten_seconds:
        raise TooManyError("server.reacting_too_fast")
    change.add({"do": "react", "id": id, "reaction": reaction})
