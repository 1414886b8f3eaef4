"""From the stored games and the checks to the contest's result."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace

from seeno.contest.check import Checked
from seeno.contest.contestant import STAND_IN
from seeno.contest.entries import ContestEntry
from seeno.contest.limits import LIMITS_MEMORY
from seeno.contest.plan import Plan
from seeno.contest.ranking import Scoring, rank
from seeno.contest.referee import EXAMPLES_OF_A_CAUSE
from seeno.contest.result import ContestGame, ContestResult, EntryStanding, Fault, Measure
from seeno.contest.store import ContestStore
from seeno.rules import make_rules
from seeno.text import Message, Param

_FEW_DEALS = 30
_MOST_EXAMPLES = 12


def sum_up(
    plan: Plan,
    entries: Sequence[ContestEntry],
    checks: Mapping[str, Checked],
    examples: Sequence[tuple[int, Fault]],
    store: ContestStore,
    ranked_by: Measure,
) -> ContestResult:
    settings = plan.settings
    rules = make_rules(settings.game, settings.rules).for_players(settings.seats)
    scoring = Scoring(settings.seats, rules.score_range(settings.seats), rules.fewest_wins)
    games = tuple(store.games())
    figures = rank(games, scoring, ranked_by) if games else {}
    standings = []
    for index, entry in enumerate(entries):
        faults = () if entry.is_landmark else checks[entry.name].faults
        standing = EntryStanding(
            name=entry.name, is_landmark=entry.is_landmark, check_faults=faults
        )
        if (own := figures.get(index)) is None:
            standing = replace(standing, faults=len(faults), why_out=faults[0].cause)
        else:
            counted = {field.name: getattr(own, field.name) for field in fields(own)}
            shown = _first_of_each_cause([fault for whose, fault in examples if whose == index])
            standing = replace(standing, **counted, examples=shown)
        standings.append(standing)
    return ContestResult(
        game=settings.game,
        rules=settings.rules,
        players=settings.seats,
        seed=plan.seed,
        deals=games[-1].deal + 1 if games else 0,
        fewest_wins=scoring.fewest_wins,
        ranked_by=ranked_by,
        forfeit=scoring.forfeit,
        # Bots see every spent card, whatever the box says about looking.
        unconfirmed=tuple(rule for rule in rules.unconfirmed() if rule != "used_cards"),
        notes=tuple(_notes(plan, games, scoring)),
        standings=tuple(standings),
        games=games,
        record=store.record,
    )


def _first_of_each_cause(faults: Sequence[Fault]) -> tuple[Fault, ...]:
    seen: Counter[str] = Counter()
    numbered = []
    for fault in sorted(faults, key=lambda fault: fault.game or 0):
        seen[fault.kind] += 1
        if seen[fault.kind] <= EXAMPLES_OF_A_CAUSE:
            numbered.append((seen[fault.kind], fault))
    # Every cause has one example before any has a second.
    kept = sorted(numbered, key=lambda pair: pair[0])[:_MOST_EXAMPLES]
    return tuple(sorted((fault for _, fault in kept), key=lambda fault: fault.game or 0))


def _notes(plan: Plan, games: Sequence[ContestGame], scoring: Scoring) -> Iterator[Message]:
    limits, stand_in = plan.settings.limits, Message(f"game.level_{STAND_IN}")
    if not games:
        yield Message("contest.nobody_played")
        return
    forfeit = str(scoring.forfeit).replace("-", "−")
    amount = Message(f"review.amount_{plan.settings.game}", amount=forfeit)
    yield Message("contest.fault_rule", amount=amount, level=stand_in)
    given: dict[str, Param] = {"seconds": f"{limits.timeout:g}", "kilobytes": limits.output_kb}
    if LIMITS_MEMORY:
        yield Message("contest.limits_with_memory", **given, megabytes=limits.memory_mb)
    else:
        yield Message("contest.limits", **given)
    if None in plan.entries:
        yield Message("contest.seats_filled", level=stand_in)
    if games[-1].deal + 1 < _FEW_DEALS:
        yield Message("contest.few_deals", deals=_FEW_DEALS)
