"""The variants of 6 nimmt!. Each is a switch among the options. docs/architecture.md adds one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from seeno.rules.nimmt.dealing import Dealing
from seeno.rules.nimmt.rows import Rows
from seeno.rules.nimmt.variants.both_ends import BothEnds
from seeno.rules.nimmt.variants.draft import Draft, Tournament
from seeno.rules.nimmt.variants.even_odd import EvenOdd


@dataclass(frozen=True, slots=True)
class Variant:
    """Two variants with ``rows`` do not combine. Of two with a ``dealing``, the later one deals.

    Without the options that it ``needs``, it is refused with the message ``unmet``.
    It takes the place of the options that it ``replaces``.
    """

    rows: type[Rows] | None = None
    dealing: Dealing | None = None
    needs: Mapping[str, Any] = field(default_factory=dict)
    unmet: str = ""
    replaces: tuple[str, ...] = ()


VARIANTS: Mapping[str, Variant] = {
    "draft": Variant(dealing=Draft(), needs={"deck": "tactics"}, unmet="rules.draft_needs_tactics"),
    "both_ends": Variant(rows=BothEnds),
    "even_odd": Variant(rows=EvenOdd),
    "tournament": Variant(
        dealing=Tournament(),
        needs={"draft": True},
        unmet="rules.tournament_needs_draft",
        replaces=("end_score", "rounds"),
    ),
}
