from seeno.records.narration import announce, narrate, summary
from seeno.rules import new_game
from seeno.rules.events import Revealed
from seeno.rules.geier import GeierRules, settle_pot
from seeno.rules.nimmt import Rows

PLAYERS = ["Aki", "Ben", "Chie"]


def said(messages, language="en"):
    return [message.render(language) for message in messages]


def ended(game, scores, **rules):
    return new_game(game, PLAYERS, rules).tally(scores)[0]


def test_a_geier_turn_is_told_as_pot_left_out_and_taker():
    events = (Revealed((3, 3, 9)), *settle_pot([1, -3], [3, 3, 9], GeierRules()).events)
    assert said(narrate(events, PLAYERS, "geier")) == [
        "Se-no! Aki 3, Ben 3, Chie 9.",
        "The pot is −2: the lowest number has to take it.",
        "Aki and Ben played the same number, 3, and are left out.",
        "Only Chie is left, so Chie has to take −2.",
    ]


def test_a_summary_keeps_only_why_points_moved():
    events = Rows(((1, 2, 3, 4, 5), (37,), (43,), (58,))).place([6, 38, 60]).events
    assert said(summary(events, PLAYERS, "nimmt"), "ja") == [
        "Akiの 6 は6枚目なので、1列目を引き取ります（牛6頭）。"
    ]


def test_a_result_says_why_the_lowest_score_won():
    headline, why, end = said(announce(ended("nimmt", [70, 9, 30])))
    assert headline == "Ben wins!"
    assert "the fewest wins" in why
    assert "Aki reached 66" in end


def test_an_unconfirmed_tie_is_told_under_each_rule_and_never_as_simply_won():
    lines = said(announce(ended("geier", [10, 10, 8])))
    assert lines[0] == "A tie at the top"
    assert len([line for line in lines if "used here" in line]) == 1
    assert "Check the leaflet" in lines[-1]


def test_a_confirmed_tie_rule_names_the_winner():
    assert said(announce(ended("geier", [10, 10, 8]), ["final_tie"]))[0] == "Chie wins!"
    assert said(announce(ended("geier", [10, 10, 8], edition="amigo")))[0] == "Chie wins!"


def test_a_pot_of_zero_is_told_by_its_cards():
    events = settle_pot([4, -4], [9, 2], GeierRules()).events
    taken = narrate(events, ["Aki", "Ben"], "geier")[-1]
    assert taken.render("en").endswith("Aki takes the pot of +4 and −4.")
    assert taken.render("ja").endswith("+4 と −4 を取ります。")
