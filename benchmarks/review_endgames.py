"""The coach against an exact solver: `python -m benchmarks.review_endgames`.

Each endgame is the end of a seeded random game, under rules drawn at random. `--duels` instead
counts how often "takes the pot 90% of the time or more" comes true between two bots.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.geier_solver import MOST_CARDS, Solver
from benchmarks.review_calibration import dealt, seated
from seeno.bots.geier.quick_analysis import ALWAYS_SEARCHED
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.rules import State, new_game
from seeno.rules.geier import TIE_RULES, GeierState
from seeno.study.advice import advise, engine
from seeno.study.advice.figures import RARELY, JudgedMove
from seeno.study.review.report import Review
from seeno.study.review.shapes import Report

LIKELY, NEARLY_SURE = 0.8, 0.9
FAILURES = ("not a fault", "not a key decision", "praised", "wrongly certain", "opponent gave up")


def played_out(
    state: State, rng: Random, card: int | None = None, stop: int | None = None
) -> State:
    """Random play, in which seat 0 begins with `card`, until the end or the step `stop`."""
    while not state.finished and (state.step != stop or state.needs_deal):
        if state.needs_deal:
            state = state.deal(state.shuffle(rng))
            continue
        moves = {seat: rng.choice(state.legal(seat)) for seat in state.seats}
        state, _ = state.play({**moves, 0: card} if card else moves)
        card = None
    return state


def endgame(players: int, cards: int, rng: Random) -> State:
    """Few endgames have a forced win to give up, so in most seat 0 has a lead that can be lost."""
    in_the_balance = rng.random() < 0.8
    rounds = rng.choice((1, 1, 2))
    rules = {
        "rounds": rounds,
        "final_tie": rng.choice(TIE_RULES),
        "no_taker": rng.choice(("carry", "carry", "discard")),
        "zero_pot": rng.choice(("highest", "lowest")),
    }
    state = new_game("geier", [f"P{seat}" for seat in range(players)], rules)
    while True:
        end = played_out(state, rng, stop=rounds * state.turns_per_round - cards)
        assert isinstance(end, GeierState)
        at_stake = sum(map(abs, (*end.carried, *end.prizes)))
        if not in_the_balance or 0 <= end.scores[0] - max(end.scores[1:]) <= at_stake:
            return end


def check(state: State, rng: Random, quick: bool) -> Iterator[str]:
    """What was found for seat 0: a word for each thing counted, and for each of `FAILURES`."""
    turn = len(state.rounds[-1].turns)
    solver = Solver(write_record(played_out(state, rng)), turn, 0)
    winning, options = solver.winning_cards(), advise(state.view(0), quick=quick).options
    yield "endgames"
    for option in options:
        is_slip = bool(winning) and option.move not in winning
        if option.certain_win and (not winning or is_slip != (option.certain_win == "gives_up")):
            yield "wrongly certain"
        if is_slip:
            yield "cards that give up a forced win"
            if option.verdict not in ("slip", "miss") or option.weight:
                yield "not a fault"
            if _counts_on_giving_up(solver, option):
                yield "opponent gave up"
    if winning and (slips := [option.move for option in options if option.move not in winning]):
        yield "with a forced win to give up"
        record = write_record(played_out(state, rng, rng.choice(slips)))
        review = Review.of(replay(record), 0)
        advice = [advise(decision.view, quick=quick) for decision in review.decisions]
        yield from _check_review(review.report(advice), state.step)


def _counts_on_giving_up(solver: Solver, option: JudgedMove) -> bool:
    """Whether a chance is stated that holds only if the others never punish the card."""
    pot = solver.table.pot
    takes = {solver.taker(pot, cards) == 0 for cards in solver.punishments(option.move)}
    return (
        (option.win or 0) >= 1
        or (takes == {False} and option.takes >= NEARLY_SURE)
        or (takes == {True} and option.takes <= 1 - NEARLY_SURE)
    )


def _check_review(report: Report, place: int) -> Iterator[str]:
    if place not in report["key"]:
        yield "not a key decision"
    if report["say"][0].key != "coach.win_given_up":
        yield "praised"


def survey(
    players: int, endgames: int, seed: int, most_cards: int | None = None, quick: bool = False
) -> Counter[str]:
    found: Counter[str] = Counter()
    for number in range(endgames):
        rng = Random(f"{seed}/{players}/{number}")
        cards = rng.randint(2, most_cards or MOST_CARDS[players])
        found.update(check(endgame(players, cards, rng), rng, quick))
    return found


def claims(levels: Sequence[str], duels: int, seed: int) -> str:
    """About the cards played on a plus pot, while the opponent held an equal or higher one."""
    said: list[tuple[float, bool]] = []
    for number in range(duels):
        state, bots = (
            dealt("geier", 2, Random(f"{seed}/{number}")),
            seated(levels, seed + 2 * number),
        )
        while not state.finished:
            views = [state.view(seat) for seat in state.seats]
            cards = [bot.move(view) for bot, view in zip(bots, views, strict=True)]
            for seat, view in enumerate(views):
                if sum(view["pot"]) > 0 and max(state.hand(1 - seat)) >= cards[seat]:
                    chance = advise(view).option(cards[seat]).takes
                    said.append((chance, cards[1 - seat] >= cards[seat]))
            state, _ = state.play(dict(enumerate(cards)))
    lines = [" ".join(levels)]
    for least in (LIKELY, NEARLY_SURE, 1 - RARELY):
        made = [(chance, failed) for chance, failed in said if chance >= least]
        wrong, expected = sum(failed for _, failed in made), sum(1 - chance for chance, _ in made)
        lines.append(
            f"  {least:.0%} or more: {wrong} of {len(made)} wrong, {expected:.0f} expected"
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=list(MOST_CARDS))
    parser.add_argument("--endgames", type=int, default=1000, help="for each number of players")
    parser.add_argument("--quick", action="store_true", help="the coach without the long search")
    parser.add_argument("--cards", type=int, help="the longest hand")
    parser.add_argument("--duels", nargs=2, metavar="LEVEL")
    parser.add_argument("--games", type=int, default=200, help="of --duels")
    parser.add_argument("--seed", type=int, default=11)
    args = parser.parse_args()
    print(engine("geier", quick=args.quick))
    if args.duels:
        print(claims(args.duels, args.games, args.seed))
        return
    failed = False
    for players in args.players:
        cards = args.cards or (ALWAYS_SEARCHED if args.quick else MOST_CARDS)[players]
        found = survey(players, args.endgames, args.seed, cards, args.quick)
        print(
            f"{players} players:", {**found, **{name: found[name] for name in FAILURES}}, flush=True
        )
        failed |= any(found[name] for name in FAILURES)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
