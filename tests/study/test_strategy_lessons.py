"""The shipped lessons: their positions, what they say of them, and their measured worth."""

import re

import pytest

from seeno.application.strategy import course
from seeno.errors import SeenoError
from seeno.study.progress.mistakes import KINDS
from seeno.study.puzzles.codes import reached_by
from seeno.study.strategy import worth
from seeno.study.strategy.examples import examples
from seeno.study.strategy.explaining import TIPS, catch, pose
from seeno.study.strategy.lessons import LESSONS, lesson_for
from seeno.text import LANGUAGES, catalogue, signed
from tests.support.practice import hard_kanji

EVERY_LESSON = [(game, lesson) for game, lessons in LESSONS.items() for lesson in lessons]
every_lesson = pytest.mark.parametrize(("game", "lesson"), EVERY_LESSON)


def test_a_kind_of_mistake_leads_to_a_lesson_of_its_own_game():
    for game, kinds in KINDS.items():
        untaught = {kind for kind in kinds if lesson_for(kind) not in LESSONS[game]}
        assert untaught <= {"draft_pick", "gives_up_win"}


@every_lesson
def test_the_tip_solves_three_positions_and_misleads_in_the_last(game, lesson):
    *holding, failing = examples(lesson)
    assert [one.fails for one in examples(lesson)] == [False, False, False, True]
    for example in holding:
        right = {one.move for one in example.moves if one.right}
        assert set() < set(TIPS[lesson](example.view)) <= right < set(example.view["legal"])
    assert set(TIPS[lesson](failing.view)) - {one.move for one in failing.moves if one.right}
    assert catch(lesson, failing.view)


@every_lesson
def test_every_move_is_explained_in_both_languages(game, lesson):
    shown = course(game, lesson)["lesson"]
    told = [shown["title"], shown["idea"], shown["worth"]["gain"], shown["worth"]["limit"]]
    told += [*shown["worth"]["method"], shown["positions"][-1]["warning"]]
    for position, example in zip(shown["positions"], examples(lesson), strict=True):
        answers = position["puzzle"]["answers"]
        assert sorted(answer["move"] for answer in answers) == example.view["legal"]
        assert all(answer["why"] for answer in answers)
        told += [sentence for answer in answers for sentence in answer["why"]]
    assert all(sentence.render(language) for sentence in told for language in LANGUAGES)


class Facts:
    """What a person can read off the posed board, without the lessons' own code."""

    def __init__(self, puzzle, state):
        self.puzzle, self.state, self.hand = puzzle, state, puzzle["hand"]
        self.rows = [row["cards"] for row in puzzle["board"].get("rows", ())]
        self.others, self.to_come = puzzle.get("hands", [])[1:], puzzle.get("prizes")

    def row_of(self, card):
        return max((row for row in self.rows if row[-1] < card), key=max, default=None)

    def room(self, card):
        return 5 - len(self.row_of(card))

    def unseen(self, card):
        seen = {*self.hand, *self.puzzle["gone"], *(laid for row in self.rows for laid in row)}
        return sorted(set(range(self.row_of(card)[-1], card)) - seen)

    def taking(self, row):
        """One's own bullheads and the others', by playing the turn to its end."""
        after, _ = self.state.play({0: row})
        own, *others = (a - b for a, b in zip(after.scores, self.state.scores, strict=True))
        return own, sum(others)

    def sixth_after(self, row):
        _, events = self.state.play({0: row})
        return [event.card for event in events if getattr(event, "why", None) == "sixth"]

    @property
    def best(self):
        return max(map(max, self.others))

    @property
    def pot(self):
        return sum(self.state.pot)


def count(bullheads):
    return bullheads.params["n"]


# Whether a sentence is true, from the facts, the move that it is about, and its parameters.
CHECKS = {
    "too_low": lambda f, _, card: f.row_of(card) is None,
    "sixth": lambda f, _, card, end, price: f.row_of(card)[4:] == [end],
    "lands": lambda f, _, card, end, n: (f.row_of(card)[-1], f.room(card)) == (end, n),
    "unseen": lambda f, move, n: len(f.unseen(move)) == n,
    "row_harmless": lambda f, _, row, price: f.taking(row - 1) == (count(price), 0),
    "row_harms": lambda f, _, row, price, cards, n, harm: (
        f.taking(row - 1) == (count(price), count(harm)) and f.sixth_after(row - 1) == cards
    ),
    "near_and_roomy": lambda f, _, card, end, gap, room: (
        f.row_of(card)[-1] == end == card - gap and f.room(card) == room > 1
    ),
    "gap_is_empty": lambda f, _, card, end: f.row_of(card)[-1] == end and not f.unseen(card),
    "gap_holds": lambda f, _, card, end, n, unseen: f.unseen(card) == unseen and len(unseen) == n,
    "room_is_enough": lambda f, move, room: len(f.unseen(move)) < f.room(move) == room,
    "fills_row": lambda f, _, card, end, price: (
        f.room(card) == 1 and f.state.points([*f.row_of(card), card]) == count(price)
    ),
    "pay_now": lambda f, _, card, price: (
        f.row_of(card) is None and min(map(f.state.points, f.rows)) == count(price)
    ),
    "low_goes_now": lambda f, _, card, end: f.row_of(card)[-1] == end and f.room(card),
    "high_goes_now": lambda f, _, card, end: f.row_of(card)[-1] == end and f.room(card),
    "row_may_vanish": lambda f, _, card, end, full: (
        f.state.points(f.row_of(card)) == min(map(f.state.points, f.rows))
        and f.row_of(end)[4:] == [full]
    ),
    "squeezed": lambda f, _, card, unseen, n, price: f.unseen(card) == unseen and f.room(card) == 1,
    "no_need_to_pay": lambda f, move, card, price: f.row_of(card) is None and f.room(move),
    "too_far": lambda f, _, card, end, unseen, room: (
        (len(f.unseen(card)), f.room(card)) == (unseen, room)
    ),
    "not_worth_it": lambda f, _, card, pot, high, prize: (
        high and set(high) < set(f.hand) and f.pot < int(prize) in f.to_come
    ),
    "twice": lambda f, _, card, size, twice: size == -f.pot and abs(twice - card) <= 2,
    "is_sure": lambda f, _, card, best: f.best == best < card in f.hand,
    "spend_sure": lambda f, _, pot: max(f.to_come) < f.pot,
    "keep_sure": lambda f, _, prize: f.pot < max(f.to_come) == int(prize),
    "outgunned": lambda f, _, best, own, card: max(f.hand) == own < best == f.best,
    "adds_up": lambda f, _, parts, pot, card: max(f.to_come) < f.pot and card == max(f.hand),
    "nothing_to_save_for": lambda f, _, pot: max(f.to_come) < f.pot,
    "others_hold_more": lambda f, _, card, higher, held: (
        held / 2 < higher == sum(other > card for hand in f.others for other in hand)
    ),
    "minus_costs_more": lambda f, move, card, pot, prize: (
        move == card and signed(max(f.to_come)) == prize and max(f.to_come) < -f.pot
    ),
    "may_tie": lambda f, _, best, holders: 1 < holders == sum(best in hand for hand in f.others),
    "may_be_matched": lambda f, _, card, n: [max(hand) for hand in f.others].count(card) == n,
    "nothing_to_hide": lambda f, _, card, pot: card > f.best and max(f.to_come) < f.pot,
    "strands_you": lambda f, _, row, cards: all(
        spot is None or rows.is_full(spot.row)
        for rows in [f.state.play({0: row - 1})[0].rows]
        for spot in map(rows.find_spot, cards)
    ),
}
# These give the coach's stored opinion, which the board cannot show.
OPINIONS = {"takes_row", "takes_pot", "can_wait", "better_kept", "worth_it", "all_good"}


@every_lesson
def test_each_sentence_is_true_of_its_position(game, lesson):
    for example in examples(lesson):
        puzzle = pose(lesson, example)
        facts = Facts(puzzle, reached_by(example.code).state)
        for answer in puzzle["answers"]:
            for sentence in answer["why"]:
                name = sentence.key.removeprefix("strategy.")
                if name not in OPINIONS:
                    assert CHECKS[name](facts, answer["move"], **sentence.params), sentence


@pytest.mark.parametrize("game", LESSONS)
def test_a_tip_is_taught_only_if_its_interval_lies_above_zero(game):
    gains = {tip: one["settings"][one["home"]] for tip, one in worth.figures(game).items()}
    assert set(LESSONS[game]) <= {tip for tip, one in gains.items() if one["gain"] > one["margin"]}


@pytest.mark.parametrize(
    ("gain", "words"),
    [
        (0.6, "It helped least with six players: about 0.6 points a round."),
        (-0.4, "But with six players, we could not see that it helped at all."),
        (-0.6, "But with six players, it did worse, by about 0.6 points a round."),
    ],
)
def test_the_worst_table_is_told_as_its_interval_allows(monkeypatch, gain, words):
    measured = worth.figures("geier")["minus_pot"]
    six = {**measured["settings"]["six"], "gain": gain, "margin": 0.5}
    changed = {**measured, "settings": {**measured["settings"], "six": six}}
    monkeypatch.setattr(worth, "figures", lambda game: {"minus_pot": changed})
    assert worth.worth("geier", "minus_pot")["limit"].render() == words


@pytest.mark.parametrize(
    ("game", "lesson", "code"),
    [("chess", None, "unknown_game"), ("nimmt", "mix", "unknown_lesson")],
)
def test_an_unknown_game_or_another_games_lesson_is_refused(game, lesson, code):
    with pytest.raises(SeenoError) as refused:
        course(game, lesson)
    assert refused.value.code == code


def test_what_children_read_has_furigana():
    for_adults = re.compile("how_measured|(plain|method|result|column)_.*|coach_checked|against.*")
    for key, template in catalogue("ja", "strategy").items():
        if not for_adults.fullmatch(key):
            assert hard_kanji(re.sub(r"\[.*?\]", "", template)) == set(), key
