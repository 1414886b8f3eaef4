"""A club's people over the API, and a count of its standings that shares no code with Seeno's."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random
from statistics import fmean

import pytest
from openskill.models import PlackettLuce

from seeno.tables.limits import Limits
from tests.support.pads import entry, splice
from tests.support.server import ROOMY, Player, ok, play_out

# A room shares one address, and must fit within the limits that Seeno comes with.
USUAL_LIMITS = {
    name: str(getattr(Limits(), name.removeprefix("SEENO_LIMIT_").lower())) for name in ROOMY
}
NAMES = [
    f"{name}{n}" for n in range(1, 6) for name in ("Aki", "べん", "=Cho", "<i>Dai", "Émi", "O'Fa")
]


@dataclass
class Person:
    """With an organiser's token, a member's, or none."""

    server: object
    code: str
    token: str | None = None

    @classmethod
    def founding(cls, server, name="Thursday"):
        made = ok(server.http.post("/api/clubs", json={"name": name}))
        organiser = cls(server, made["code"], made["token"])
        organiser.recovery = made["recovery"]
        return organiser

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @property
    def onlooker(self):
        return Person(self.server, self.code)

    @property
    def id(self):
        return self.look()["you"]["member"]

    def get(self, route="", **query):
        path = f"/api/clubs/{self.code}/{route}".rstrip("/")
        return self.server.http.get(path, headers=self.headers, params=query)

    def post(self, route, **body):
        return self.server.http.post(
            f"/api/clubs/{self.code}/{route}", json=body, headers=self.headers
        )

    def look(self, route="", **query):
        return ok(self.get(route, **query))

    def do(self, route, **body):
        return ok(self.post(route, **body))

    def guest(self, name):
        return replace(self, token=self.onlooker.do("join", name=name)["token"])

    def seat(self, game="nimmt", cards=(), **wishes):
        """Plan and start, with real cards at these tables too. Answers with the games."""
        self.do("plan", game=game, rules={"rounds": 1}, **wishes)
        for table in cards:
            self.do("plan/table", table=table, cards=True)
        self.do("plan/start")
        return self.in_play()

    def in_play(self):
        return [game for game in self.look()["games"] if not (game["finished"] or game["struck"])]

    def write_on_pad(self, game, **edit):
        pad = self.do("pad", game=game["id"])
        headers = {"Authorization": f"Bearer {pad['token']}"}
        return ok(
            self.server.http.post(
                f"/api/pads/{pad['code']}/edits", json=splice(**edit), headers=headers
            )
        )


def names_at(game):
    return [seat["name"] for seat in game["seats"]]


def scores_for(game, rng):
    """A round's totals that can have happened. Small numbers, so that there are ties."""
    return (
        [rng.randrange(5) for _ in game["seats"]]
        if game["game"] == "nimmt"
        else _geier_totals(game, rng)
    )


def _geier_totals(game, rng):
    totals = [0] * len(game["seats"])
    for prize in (*range(-5, 0), *range(1, 11)):
        totals[rng.randrange(len(totals))] += prize
    return totals


def result_at(server, game):
    """Each name's rank, the lower the better, as the table or the pad itself tells it."""
    kind = "tables" if game["played_with"] == "phones" else "pads"
    result = ok(server.http.get(f"/api/{kind}/{game['code']}"))["result"]
    sign = 1 if game["game"] == "nimmt" else -1
    return {
        name: (seat not in result["winners"], sign * result["scores"][seat])
        for seat, name in enumerate(names_at(game))
    }


def check_standings(rows, results):
    """``results`` has the ranks of each game, in the order begun."""
    shares, model = defaultdict(list), PlackettLuce()
    ratings = defaultdict(model.rating)
    for ranks in results:
        for name, rank in ranks.items():
            duels = [
                (rank < other) + (rank == other) / 2 for who, other in ranks.items() if who != name
            ]
            shares[name].append(100 * sum(duels) / len(duels))
        outcomes = []
        for turn in range(60):  # Ties of up to six go round a whole number of times.
            order = []
            for rank in sorted(set(ranks.values())):
                tied = deque(name for name in ranks if ranks[name] == rank)
                tied.rotate(turn)
                order += tied
            outcomes.append(
                dict(zip(order, model.rate([[ratings[who]] for who in order]), strict=True))
            )
        for name in ranks:
            own = [outcome[name][0] for outcome in outcomes]
            ratings[name] = model.rating(fmean(r.mu for r in own), fmean(r.sigma for r in own))
    points = {name: (sum(own) + 100) / (len(own) + 2) for name, own in shares.items()}
    assert {row["name"]: row["points"] for row in rows} == pytest.approx(points, abs=0.006)
    for row in rows:
        name = row["name"]
        assert row["games"] == len(shares[name])
        assert row["place"] == 1 + sum(other > points[name] + 1e-9 for other in points.values())
        assert row["rating"]["mu"] == pytest.approx(ratings[name].mu, abs=0.006)
    assert [row["place"] for row in rows] == sorted(row["place"] for row in rows)


def whole_evening(servers):
    """Thirty people, three games. People are spread over the servers, and each is killed once."""
    rng, homes = Random(0), cycle(servers)
    organiser = Person.founding(servers[0])
    *early, late = NAMES[2:]
    organiser.do("members", names=NAMES[:2], here=True)
    organiser.do("members", names=early[:20])
    people = {name: replace(organiser, server=next(homes)).guest(name) for name in early}
    results, met = [], set()
    for number, name in enumerate(("nimmt", "geier", "nimmt")):
        games = organiser.seat(name, cards=[2], size=5, by="standing" if number == 2 else "mixing")
        assert {game["played_with"] for game in games} == {"phones", "cards"}
        assert sorted(len(game["seats"]) for game in games) == (
            [5] * 6 if number == 1 else [4] + [5] * 5
        )
        pairs = {(a, b) for game in games for a in names_at(game) for b in names_at(game) if a < b}
        assert number == 2 or not pairs & met
        met |= pairs
        if number == 0:
            people[late] = organiser.guest(late)
        tables = [
            [Player(people[who].server, game["code"], people[who].token) for who in names_at(game)]
            for game in games
            if game["played_with"] == "phones"
        ]
        if number == 1:
            for players in tables:
                play_out(players, until=lambda table: table["board"]["turn"] == 14)
                players[0].pick()
            for server in servers:
                server.restart()
            assert {one["turn"] for one in organiser.onlooker.look("tables")} == {14, None}
        for players in tables:
            play_out(players)
        for game in games:
            if game["played_with"] == "cards":
                keeper = next(people[who] for who in names_at(game) if who in people)
                keeper.write_on_pad(game, now=[entry("scores", scores=scores_for(game, rng))])
        assert organiser.in_play() == []
        results += [result_at(servers[-1], game) for game in games]
        if number == 1:
            people[early[0]].do("attend", member=people[early[0]].id, here=False)

    check_standings(organiser.look("standings")["standings"], results)
    first = organiser.look()["games"][0]
    scores = list(range(len(first["seats"]), 0, -1))
    organiser.do("correct", game=first["id"], scores=scores, reason="Read upside down")
    results[0] = dict(zip(names_at(first), scores, strict=True))
    rows = replace(organiser.onlooker, server=servers[-1]).look("standings")["standings"]
    check_standings(rows, results)
    assert {row["name"]: row["games"] for row in rows if row["games"] != 3} == {
        early[0]: 2,
        late: 2,
    }
    [change] = organiser.look()["games"][0]["changes"]
    assert (change["before"], change["reason"]) == (first["seats"], "Read upside down")
    return organiser
