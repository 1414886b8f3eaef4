from seeno.cli.transcript import transcript
from seeno.records.history import history
from seeno.records.replay import replay
from tests.support.coach import cut, record_of

TIED_ON_TURN_2 = {
    "format": "seeno-record",
    "version": 1,
    "game": "geier",
    "players": ["Aki", "Ben"],
    "rounds": [{"turns": [{"prize": 3, "cards": [1, 2]}, {"prize": 5, "cards": [7, 7]}]}],
}


def test_turns_that_may_be_stepped_through_show_their_spent_cards():
    record = record_of("geier", 2, rounds=2, used_cards="hidden")
    turns = history(replay(record))["turns"]
    first_cards = [[card] for card in record["rounds"][1]["turns"][0]["cards"]]
    assert turns[15]["after"]["spent"] == turns[16]["before"]["spent"] == first_cards


def test_the_round_in_play_stays_hidden():
    game = replay(cut(record_of("geier", 2, rounds=2, used_cards="hidden"), 4))
    assert {turn["before"]["round"] for turn in history(game)["turns"]} == {0}


def marks_by_turn(record):
    text = "\n".join(line.plain for line in transcript(replay(record)))
    return ["  Unconfirmed" in turn for turn in text.split("\nTurn ")[1:]]


def test_the_terminal_marks_the_turn_that_rests_on_an_unconfirmed_rule():
    assert marks_by_turn(TIED_ON_TURN_2) == [False, True]
    assert marks_by_turn({**TIED_ON_TURN_2, "confirmed": ["carry_over"]}) == [False, False]
