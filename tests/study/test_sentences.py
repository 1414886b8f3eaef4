"""Every sentence of a hint or a review is checked against the game that it speaks of."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

import seeno.study
from benchmarks.review_endgames import endgame, played_out
from seeno.records.replay import replay
from seeno.records.writing import write_record
from seeno.rules import new_game
from seeno.rules.nimmt.variants import VARIANTS
from seeno.study.advice import advise
from seeno.study.advice.figures import amount
from seeno.study.review.report import Review
from seeno.text import LANGUAGES, catalogue
from tests.support import review_sentences, sentences
from tests.support.coach import THROWN_AWAY, cut, record_of, variant_record
from tests.support.games import names

# Parts of other sentences, whose checks read them.
PHRASES = {
    *(f"coach.{key}" for key in ("never", "always", "in_ten", "the_row", "the_card")),
    *("review.amount_nimmt", "review.amount_geier"),
}
# They refuse what was asked, and have tests of their own.
REFUSALS = {
    *(f"coach.{key}" for key in ("hand_size", "no_row_to_choose", "round_is_over", "turn_shape")),
    *(f"coach.{key}" for key in ("in_turn", "carry_first", "other_pot")),
    *(f"review.{key}" for key in ("same_name", "no_such_player", "no_such_step", "no_turns")),
}
# The games below must bring out every other sentence, so that its check is known to run.
SELDOM_SAID = (
    *("review.habit_", "review.level_", "review.no_choices", "coach.first_for_safety"),
    *("review.ending_shared", "review.ending_no_winner"),
)
ADVICE_CHECKS, REVIEW_CHECKS = sentences.CHECKS, review_sentences.CHECKS


def guessed(record, turns, error):
    first, *later = record["rounds"]
    noted = [
        {**turn, "notes": [{"seat": 0, "guess": [None, turn["cards"][1] + error(place)]}]}
        for place, turn in enumerate(first["turns"][:turns])
    ]
    return {**record, "rounds": [{**first, "turns": noted + first["turns"][turns:]}, *later]}


def predictable():
    """Seat 0 plays the pot plus 5, and is beaten by one each time."""
    prizes = [turn["prize"] for turn in THROWN_AWAY["rounds"][0]["turns"]]
    bids = [sorted(prizes).index(prize) + 1 for prize in prizes]
    turns = [{"prize": p, "cards": [b, b % 15 + 1]} for p, b in zip(prizes, bids, strict=True)]
    return {**THROWN_AWAY, "rounds": [{"turns": turns}]}


def records():
    yield THROWN_AWAY
    yield {**THROWN_AWAY, "covered": [[2, 3], []]}
    yield {**THROWN_AWAY, "covered": [list(range(15)), []]}
    yield {**THROWN_AWAY, "hinted": [[2, 3], []]}
    yield {**THROWN_AWAY, "hinted": [list(range(15)), []]}
    yield {
        **THROWN_AWAY,
        "rules": {"rounds": 2},
        "rounds": [{"scores": [9, 31]}, *THROWN_AWAY["rounds"]],
    }
    yield predictable()
    yield guessed(record_of("geier", 2, 1), 15, lambda place: place % 3 == 0)
    yield guessed(record_of("geier", 2, 10), 15, lambda place: -5 if place % 4 else 0)
    yield record_of("geier", 2, 5, zero_pot="lowest")
    yield record_of("geier", 2, 13, final_tie="best_prize")
    yield record_of("geier", 2, 23)
    yield record_of("geier", 3, 4, no_taker="discard", final_tie="shared")
    yield record_of("geier", 4, 2, edition="amigo")
    yield guessed(record_of("nimmt", 2, 2), 3, lambda place: place)
    yield cut(record_of("nimmt", 3, 2, rounds=2), 4)
    yield record_of("nimmt", 8, 1)
    for name in VARIANTS:
        yield variant_record(name, 3 if VARIANTS[name].rows else 2)


def rare_positions():
    """What random games seldom reach, each with a record if the solver needs one."""

    def laid(rows, hands, **rules):
        state = new_game("nimmt", names(2), rules)
        deal = {"start": [row[0] for row in rows], "hands": [range(92, 102), range(60, 70)]}
        return replace(state.deal(deal), rows=state.rules.rows(rows), hands=hands)

    # The 50 lies inside every row.
    yield None, laid(((1, 81), (2, 82), (3, 83), (4, 84)), ((50, 85), (51, 86)), both_ends=True)
    # Taking the dear 55 sends the 56 to the full row.
    full = laid(((10, 20, 22, 30, 33), (55,), (71,), (91,)), ((3,), (56,)))
    yield None, full.play({0: 3, 1: 56})[0]
    # A card with more points than the certain win.
    ahead = endgame(3, 3, Random(53))
    yield write_record(played_out(ahead, Random(0))), ahead


@pytest.fixture(scope="module")
def reviews():
    found = []
    for record in records():
        review = Review.of(replay(record), 0)
        advice = [advise(decision.view) for decision in review.decisions]
        found.append((record, review, advice))
        if record["game"] == "nimmt" and len(record["players"]) < 4:
            quick = [advise(decision.view, quick=True) for decision in review.decisions]
            found.append((record, review, quick))
    return found


def advice_sentences(reviews):
    moments = [sentences.Moment(r, state, advise(state.view(0))) for r, state in rare_positions()]
    for record, review, advice in reviews:
        for decision, advised in zip(review.decisions, advice, strict=True):
            moments.append(sentences.Moment(record, decision.step.before, advised))
    for at in moments:
        hint = (*at.advice.say, *at.advice.why_first, at.advice.assumes)
        yield from ((at, said) for said in hint)
        for option in at.advice.options:
            at.about = option.move
            yield from ((at, said) for said in option.why)


def report_sentences(reviews):
    for _, review, advice in reviews:
        report = review.report(advice)
        own = review_sentences.Reviewed(review.game, report, 0)
        parts = ("say", "missing", "winning", "reading")
        yield from ((own, said) for part in parts for said in report[part])
        for judged in report["decisions"]:
            yield from ((own, said) for said in judged["why"] if said.key not in ADVICE_CHECKS)
        for habits in report["habits"]:
            other = review_sentences.Reviewed(review.game, report, habits["seat"])
            yield from ((other, said) for said in habits["say"])


@cache
def keys_in_the_source():
    """A key that ends in a field, as in f"review.amount_{game}", stands for all that begin so."""
    study = Path(seeno.study.__file__).parent
    files = [*study.glob("advice/*.py"), *study.glob("review/*.py")]
    source = "".join(file.read_text("utf-8") for file in files)
    known = [f"{area}.{name}" for area in ("coach", "review") for name in catalogue("en", area)]
    return {
        key
        for start, field in re.findall(r'"((?:coach|review)\.\w*)(\{?)', source)
        for key in known
        if key == start or (field and key.startswith(start))
    } - {"review.play_on"}


def test_no_sentence_is_without_a_check():
    assert keys_in_the_source() - PHRASES - REFUSALS == {*ADVICE_CHECKS, *REVIEW_CHECKS}


@pytest.mark.parametrize(
    ("told", "checks"),
    [(advice_sentences, ADVICE_CHECKS), (report_sentences, REVIEW_CHECKS)],
    ids=["advice", "report"],
)
def test_every_sentence_is_true_of_its_game(reviews, told, checks):
    heard, false = set(), []
    for at, said in told(reviews):
        heard.add(said.key)
        if not checks[said.key](at, **said.params):
            false.append(said.render())
    assert false == []
    assert {key for key in checks.keys() - heard if not key.startswith(SELDOM_SAID)} == set()


def test_best_never_stands_over_a_better_figure_without_its_reason(reviews):
    outdone = [
        advised
        for _, _, advice in reviews
        for advised in advice
        for best in advised.options
        if best.verdict == "best"
        and amount(max(option.value for option in advised.options)) != amount(best.value)
    ]
    assert outdone
    assert all(advised.why_first for advised in outdone)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_speaks_to_the_reader_as_the_player(language):
    labels = {"coach.lead_nimmt", "coach.lead_geier", "coach.column_own"}
    for key in {*ADVICE_CHECKS, *REVIEW_CHECKS, *labels}:
        area, _, name = key.partition(".")
        assert not re.search(r"(?i)\byou|あなた|自分", str(catalogue(language, area)[name])), key
