import pytest

from seeno.application.play_on import play_on
from seeno.errors import SeenoError
from seeno.records.replay import replay
from tests.support.coach import DRAFT, cut, record_of


def finish(record, seat, step, seed=1):
    """Play the first legal move to the end. Answers with every exchange."""
    how = {"level": "easy", "seed": seed}
    answers = [play_on(record, seat, step, **how)]
    while (last := answers[-1])["result"] is None:
        move = {"card": last["hand"], "row": [0], "draft": last["board"].get("pool")}
        move = move[last["board"]["ask"]][0]
        answers.append(play_on(record, seat, step, played=last["played"], move=move, **how))
    return answers


@pytest.mark.parametrize(
    "record",
    [record_of("nimmt", rounds=2), record_of("nimmt", 2, **DRAFT), record_of("geier")],
    ids=["nimmt", "draft", "geier"],
)
def test_playing_on_keeps_the_past_and_the_deal_and_ends_in_a_true_record(record):
    original = replay(record)
    first, *_, last = answers = finish(record, 1, 3)
    assert (first["board"], first["sampled"]) == (original.steps[3].before.board(), False)
    ended = replay(last["record"])
    assert list(ended.state.scores) == last["result"]["scores"]
    assert [step.moves for step in ended.steps[:3]] == [step.moves for step in original.steps[:3]]
    if "draft" not in record["rounds"][0]:
        assert ended.state.rounds[0].hands == original.state.rounds[0].hands
    shown = [
        event["type"]
        for answer in answers
        for told in answer["scenes"]
        for event in told["scene"]["events"][told["from"] :]
    ]
    assert shown == [event.type for step in ended.steps[3:] for event in step.events]


def test_playing_on_can_begin_at_a_row_choice():
    record = record_of("nimmt")
    step = next(step for step in replay(record).steps if step.before.ask == "row")
    first, second, *_ = finish(record, step.before.actors[0], step.before.step)
    assert first["last"]["events"][-1]["type"] == "must_choose"
    assert second["scenes"][0]["from"] == len(first["last"]["events"])


@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_hidden_cards_that_the_record_lacks_are_drawn_and_said_to_be(game):
    record = cut(record_of(game), 3, hands_of=[0])
    one, other = (finish(record, 0, 0, seed) for seed in (1, 2))
    assert one[0]["sampled"]
    assert one[0]["hand"] == other[0]["hand"] == list(replay(record).steps[0].before.hand(0))

    def deal(answers):
        (played,) = answers[-1]["record"]["rounds"]
        return played.get("hands") or [turn["prize"] for turn in played["turns"]]

    assert deal(one) != deal(other)


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"step": 99}, "no_such_step"),
        ({"seat": 5}, "no_such_seat"),
        ({"level": "wizard"}, "unknown_level"),
        ({"move": 16}, "bad_card"),
        ({"played": [[1, 2]]}, "one_each"),
        ({"played": [[1, 2, 3], [1, 4, 5]]}, "already_played"),
    ],
)
def test_an_exchange_that_cannot_be_is_refused(asked, code):
    with pytest.raises(SeenoError) as refused:
        play_on(record_of("geier"), **{"seat": 0, "step": 0, "level": "easy", "seed": 1} | asked)
    assert refused.value.code == code
