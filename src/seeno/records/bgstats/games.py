"""One play as a record by totals, and a finished game as a play."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from math import ceil
from typing import Any, TypeAlias

from seeno.errors import RecordError
from seeno.records.bgstats.plays import Play, PlayScore, derived_uuid
from seeno.records.bgstats.reading import LoggedPlay, read_log
from seeno.records.bgstats.writing import write_with_rounds
from seeno.records.replay import Replay, replay
from seeno.records.sheets.understanding import Counting
from seeno.records.writing import FORMAT, VERSION
from seeno.rules import GameId, Json
from seeno.rules.geier import PRIZES
from seeno.text import Message

Rounds: TypeAlias = Sequence[Sequence[int]]
# Plays the rounds under the options assumed, as far as a person has not set them.
Replayer: TypeAlias = Callable[[Rounds, Json], Replay]

LOCATION = "Seeno"


def import_play(
    data: bytes,
    wanted: GameId | None,
    counting: Counting | None,
    rules: Mapping[str, Any],
    most_rounds: int,
) -> tuple[Replay, tuple[Message, ...]]:
    """The file's only play of our games, or of the one ``wanted``."""
    log = read_log(data, None if counting is None else counting == "countdown")
    plays = [one for one in log.plays if wanted in (None, one.play.game)]
    if not plays:
        found = Message(f"game.{log.plays[0].play.game}")
        raise RecordError("record.other_game", found=found, wanted=Message(f"game.{wanted}"))
    if len(plays) > 1:
        raise RecordError("bgstats.several_plays", n=len(plays))
    logged = plays[0]
    if unscored := [one.name for one in logged.play.scores if one.score is None]:
        if logged.counted.remark == Message("bgstats.unread_scores"):
            raise RecordError("bgstats.bad_scores")
        raise RecordError("bgstats.no_scores", names=unscored)

    replayer = partial(_replay, logged.play, rules, most_rounds)
    played, assumed = _by_rounds(logged, replayer, rules) or _by_totals(logged, replayer, rules)
    played, about_winner = _with_winners(logged.play, played, replayer)
    # In a record the rules name the winner, so the file's is not kept.
    remarks = [remark for remark in logged.remarks if remark.key != "bgstats.winner_kept"]
    return played, (*about_winner, *remarks, *assumed, *log.passed_over)


def _replay(
    play: Play, rules: Mapping[str, Any], most_rounds: int, rounds: Rounds, assumed: Json
) -> Replay:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": play.game,
        "rules": {**assumed, **rules},
        "players": [one.name for one in play.scores],
        "rounds": [{"scores": list(scores)} for scores in rounds],
    }
    return replay(record, most_rounds=most_rounds)


def _by_rounds(
    logged: LoggedPlay, replayer: Replayer, rules: Mapping[str, Any]
) -> tuple[Replay, list[Message]] | None:
    """None unless each term of the sums can be a round."""
    terms, start = logged.counted.terms, logged.counted.start
    count = len(terms[0])
    if any(len(own) != count for own in terms):
        return None
    ends_by_score = "end_score" in replayer([], {}).state.rules.OPTIONS
    if logged.rounds != count:
        every = [term for own in terms for term in own]
        may_be_prizes = len(set(every)) == len(every) and set(every) <= set(PRIZES)
        if count == 1 or (may_be_prizes and not ends_by_score):
            return None
    rounds = list(zip(*terms, strict=True))
    if "rounds" in rules or "end_score" in rules:
        return replayer(rounds, {}), []
    if ends_by_score:
        with suppress(RecordError):
            played = replayer(rounds, {"end_score": start} if start else {})
            if played.state.finished:
                return played, []
    with suppress(RecordError):
        assumed = [Message("bgstats.ends_after", n=count)] if ends_by_score else []
        return replayer(rounds, {"rounds": count}), assumed
    return None


def _by_totals(
    logged: LoggedPlay, replayer: Replayer, rules: Mapping[str, Any]
) -> tuple[Replay, list[Message]]:
    """A record has only rounds, so the totals go into as few as can hold them."""
    totals = [sum(terms) for terms in logged.counted.terms]
    one_round = replayer([], {"rounds": 1}).state.rules
    low, high = one_round.score_range(len(totals))
    plus = sum(total for total in totals if total > 0)
    minus = sum(totals) - plus
    count = max(1, ceil(plus / high), ceil(minus / low) if low else 0)
    count = rules.get("rounds") or count
    replayer([], {"rounds": count})  # Refuses a number beyond all reason, before it is dealt out.
    played = replayer(_spread(totals, count), {"rounds": count})
    return played, [Message("bgstats.totals_only", n=count)]


def _spread(totals: Sequence[int], count: int) -> list[list[int]]:
    """Each remainder goes on where the last one ended, so no round gets more than its share.

    >>> _spread([7, 4, -3], 3)
    [[3, 1, -1], [2, 2, -1], [2, 1, -1]]
    """
    rounds: list[list[int]] = [[] for _ in range(count)]
    dealt = {1: 0, -1: 0}
    for total in totals:
        sign = -1 if total < 0 else 1
        each, rest = divmod(abs(total), count)
        for index, scores in enumerate(rounds):
            scores.append(sign * (each + ((index - dealt[sign]) % count < rest)))
        dealt[sign] += rest
    return rounds


def _with_winners(play: Play, played: Replay, replayer: Replayer) -> tuple[Replay, list[Message]]:
    """Where a tie decides, the file's winners tell which rule the table used."""
    state, outcome = played.state, played.state.outcome
    marked = tuple(seat for seat, one in enumerate(play.scores) if one.place == 1)
    if outcome is None or outcome.winners == marked:
        return played, []
    fitting = [rule for rule, other in outcome.by_tie_rule if other.winners == marked]
    if outcome.by_tie_rule and marked and set(marked) < set(outcome.tied):
        fitting.append("best_prize")
    findings = []
    if fitting:
        rounds = [one.scores for one in state.rounds]
        played = replayer(rounds, {**state.rules.to_json(), "final_tie": fitting[0]})
        if played.state.rules != state.rules:
            findings.append(Message("bgstats.tie_rule"))
    winners = played.summary()["winners"]
    if tuple(winners) != marked:
        nobody = Message("game.nobody")
        cause = Message(
            "bgstats.wrong_winner",
            marked=[state.players[seat] for seat in marked] or nobody,
            winners=[state.players[seat] for seat in winners] or nobody,
        )
        if played.summary().get("undecided"):
            cause = Message("bgstats.tie_unsettled", marked=cause.params["marked"])
        when = play.played.isoformat(" ", "minutes")
        findings.append(Message("bgstats.of_plays", n=1, which=when, cause=cause))
    return played, findings


def export_play(game: Replay, played: datetime) -> bytes:
    """A record has no date, so it is told when it was ``played``."""
    state, outcome = game.state, game.state.outcome
    if outcome is None:
        raise RecordError("bgstats.unfinished")
    places = list(state.places or ())
    if not outcome.winners and outcome.why != "prize_unknown":
        places = [place + 1 for place in places]  # The tie rule let nobody win.
    scores = tuple(map(PlayScore, state.players, state.scores, places))
    rounds = [one.scores for one in state.rounds]
    cards = [turn.cards for one in state.rounds for turn in one.turns]
    play = Play(
        derived_uuid("record", state.game, scores, rounds, cards), state.game, played, scores
    )
    adds_up = tuple(map(sum, zip(*rounds, strict=True))) == state.scores
    return write_with_rounds([play], LOCATION, {play.id: rounds} if adds_up else {})
