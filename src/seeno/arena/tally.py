"""Gathers finished games into samples, in whatever order they arrive."""

import itertools

import numpy as np
from numpy.typing import NDArray

from seeno.arena.match import GAMES, POINTS, WHOLE_WIN, WINS, Failure, Match, Played
from seeno.arena.result import ArenaResult, Gap, Standing
from seeno.arena.statistics import Moments, Ratio
from seeno.rules import make_rules, new_game


class Tally:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._bots = len(match.entrants)
        self._moments = Moments(3 * self._bots)
        # Samples that wait for other tables, or for the rest of their series.
        self._open: dict[int, NDArray[np.int64]] = {}
        self.games = 0
        self.failure: Failure | None = None

    def add(self, played: Played) -> None:
        match = self._match
        if played.failure and (self.failure is None or played.failure.game < self.failure.game):
            self.failure = played.failure
        games = played.counts[:, GAMES].sum(axis=1) // match.seats
        self.games += int(games.sum())
        rows = played.counts.reshape(-1, 3 * self._bots)
        if match.tables == match.deals_per_sample == 1:
            self._moments.add(rows if games.all() else rows[games > 0])
            return
        whole = match.deals_per_sample * match.games_per_deal * match.seats
        for index in np.flatnonzero(games):
            sample = (played.first_deal + int(index)) // match.deals_per_sample
            self._open[sample] = self._open.get(sample, 0) + rows[index]
            if self._open[sample][: self._bots].sum() == whole:
                self._moments.add(self._open.pop(sample)[None])

    def result(self) -> ArenaResult:
        """Close the samples that are still open, and work out the figures."""
        while self._open:
            self._moments.add(self._open.popitem()[1][None])
        match = self._match
        present = [bot for bot in range(self._bots) if self._games_of(bot)]
        pairs = list(itertools.combinations(present, 2))
        unconfirmed = make_rules(match.game, match.rules).unconfirmed()
        return ArenaResult(
            game=match.game,
            rules=match.rules,
            players=match.seats,
            seed=match.seed,
            games=self.games,
            samples=self._moments.samples,
            sample="deal" if match.deals_per_sample == 1 else "series",
            series=match.series,
            fewest_wins=new_game(match.game, [""] * match.seats, match.rules).fewest_wins,
            # Bots see every spent card, whatever the box says about looking.
            unconfirmed=tuple(rule for rule in unconfirmed if rule != "used_cards"),
            bots=tuple(self._standing(bot) for bot in present),
            gaps=tuple(self._gap(first, second, len(pairs)) for first, second in pairs),
        )

    def _games_of(self, bot: int) -> int:
        return int(self._moments.sums[GAMES * self._bots + bot])

    def _ratio(self, counted: int, bot: int) -> Ratio:
        unit = WHOLE_WIN if counted == WINS else 1
        return Ratio(counted * self._bots + bot, GAMES * self._bots + bot, unit)

    def _standing(self, bot: int) -> Standing:
        entrant = self._match.entrants[bot]
        score = self._moments.mean(self._ratio(POINTS, bot)).within(*self._possible_scores())
        share = self._moments.share(self._ratio(WINS, bot))
        return Standing(entrant.name, entrant.label, self._games_of(bot), *score, *share)

    def _gap(self, first: int, second: int, among: int) -> Gap:
        least, most = self._possible_scores()
        score, share = (
            self._moments.gap(self._ratio(counted, first), self._ratio(counted, second), among)
            for counted in (POINTS, WINS)
        )
        score, share = score.within(least - most, most - least), share.within(-1.0, 1.0)
        labels = self._match.entrants[first].label, self._match.entrants[second].label
        noise, win_noise = score.low <= 0 <= score.high, share.low <= 0 <= share.high
        return Gap(*labels, *score, noise, *share, win_noise)

    def _possible_scores(self) -> tuple[float, float]:
        """No interval reaches past these, and that of a single sample is all of them."""
        seats = self._match.seats
        rules = make_rules(self._match.game, self._match.rules).for_players(seats)
        least, most = rules.score_range(seats)
        return float(least), float(most)
