"""Plays as a .bgsplay file, which is how BG Stats shares them."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime

from seeno.records.bgstats.plays import HIGHEST_WINS, LISTINGS, LOWEST_WINS, Play, derived_uuid
from seeno.rules import GAMES, GameId, Json
from seeno.text import Message

# The app puts its own sentence here, for a person who opens the file as text.
_ABOUT = "This is a Play file that can be read by Board Game Stats. Seeno wrote it."


def write_plays(plays: Sequence[Play], location: str) -> bytes:
    """The same plays always give the same file, and a name at one location the same player."""
    return write_with_rounds(plays, location, {})


def write_with_rounds(
    plays: Sequence[Play], location: str, rounds: Mapping[str, Sequence[Sequence[int]]]
) -> bytes:
    """``rounds`` has, by a play's id, each round's scores. They are written as sums."""
    changed = _stamp(max((play.played for play in plays), default=datetime(2000, 1, 1)))
    names = dict.fromkeys(score.name for play in plays for score in play.scores)
    players = {name: number for number, name in enumerate(names, 1)}
    games = {game: n for n, game in enumerate(dict.fromkeys(play.game for play in plays), 1)}

    def listed(number: int, name: str, *identity: str) -> Json:
        uuid = derived_uuid(*identity)
        return {"uuid": uuid, "id": number, "name": name, "modificationDate": changed}

    file = {
        "about": _ABOUT,
        "players": [
            {**listed(number, name, "player", location, name), "isAnonymous": False}
            for name, number in players.items()
        ],
        "locations": [listed(1, location, "location", location)],
        "games": [
            {**listed(number, Message(f"game.{game}").render("en"), "game", game), **_game(game)}
            for game, number in games.items()
        ],
        "plays": [
            _play(play, games[play.game], players, rounds.get(play.id, ())) for play in plays
        ],
        "userInfo": {"meRefId": 1},
    }
    return json.dumps(file).encode("ascii")


def _game(game: GameId) -> Json:
    listing, rules = LISTINGS[game], GAMES[game].from_json({})
    return {
        "cooperative": False,
        "highestWins": not rules.fewest_wins,
        "noPoints": False,
        "usesTeams": False,
        "bggId": listing.bgg_id,
        "bggName": listing.bgg_name,
        "bggYear": listing.year,
        "isBaseGame": 1,
        "isExpansion": 0,
        "minPlayerCount": rules.seats[0],
        "maxPlayerCount": rules.seats[-1],
        # Every game in the app's own files has these.
        **dict.fromkeys(("minPlayTime", "maxPlayTime", "minAge", "rating", "preferredImage"), 0),
        "copies": [],
    }


def _play(
    play: Play, game_id: int, players: Mapping[str, int], rounds: Sequence[Sequence[int]]
) -> Json:
    fewest_wins = GAMES[play.game].fewest_wins
    totals = [one.score for one in play.scores if one.score is not None]
    best = (min if fewest_wins else max)(totals, default=None)
    follows_scores = len(totals) == len(play.scores) and all(
        (one.place == 1) == (one.score == best) for one in play.scores
    )
    return {
        "uuid": play.id,
        "modificationDate": _stamp(play.played),
        "entryDate": _stamp(play.played),
        "playDate": _stamp(play.played),
        "usesTeams": False,
        "durationMin": 0,
        "ignored": False,
        # Otherwise the app goes by the best score, which a tie rule may overturn.
        "manualWinner": not follows_scores,
        "rounds": len(rounds),
        "bggId": 0,
        "locationRefId": 1,
        "gameRefId": game_id,
        "rating": 0,
        "nemestatsId": 0,
        # The reader's own entry for the game may say otherwise.
        "scoringSetting": LOWEST_WINS if fewest_wins else HIGHEST_WINS,
        "playerScores": [
            {
                "score": _score(one.score, [scores[seat] for scores in rounds]),
                "winner": one.place == 1,
                "newPlayer": False,
                "startPlayer": False,
                "playerRefId": players[one.name],
                "rank": one.place,
                "seatOrder": 0,
            }
            for seat, one in enumerate(play.scores)
        ],
        "expansionPlays": [],
    }


def _score(total: int | None, rounds: Sequence[int]) -> str:
    if total is None:
        return ""
    return "".join(f"{term:+}" for term in rounds or [total]).removeprefix("+")


def _stamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%d %H:%M:%S")
