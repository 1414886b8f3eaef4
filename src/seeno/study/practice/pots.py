"""Questions about one turn of Hol's der Geier."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from seeno.records.narration import narrate
from seeno.rules.events import Cards, LeftOut, NoTaker
from seeno.rules.geier import Settling, pot_goes_to, settle_pot
from seeno.study.practice.puzzle import Answer, Mistakes, Picture, PotPicture, Puzzle, people, plays
from seeno.text import Message, signed

PLUS_POT, MINUS_POT = (1,), (-1,)
ALL_EQUAL = (1, 1)


def addition(prizes: Iterable[int]) -> str:
    """
    >>> addition([6, -2, 3])
    '6 − 2 + 3'
    """
    first, *rest = prizes
    terms = [f"{'−' if prize < 0 else '+'} {abs(prize)}" for prize in rest]
    return " ".join([signed(first).lstrip("+"), *terms])


@dataclass(frozen=True)
class PotPuzzle(Puzzle):
    pot: Cards
    cards: Cards
    last_turn: bool = False

    @cached_property
    def settling(self) -> Settling:
        return settle_pot(self.pot, self.cards, self.setting.rules, self.last_turn)

    @property
    def names(self) -> list[str]:
        return self.setting.names(len(self.cards))

    def picture(self, solved: bool = False) -> Picture:
        shown: PotPicture = {
            "kind": "pot",
            "pot": list(self.pot),
            "plays": plays(self.names, self.cards),
        }
        if solved:
            shown["left_out"], shown["taker"] = list(self.settling.left_out), self.settling.taker
            shown["is_minus"] = self.settling.pot_sum < 0
        return shown

    def steps(self) -> list[Message]:
        told = narrate(self.settling.events, self.names, "geier")
        if len(self.pot) == 1:
            return told
        total = signed(self.settling.pot_sum)
        return [Message("practice.step_pot", sum=addition(self.pot), total=total), *told]

    def rests_on(self) -> tuple[str, ...]:
        return self.settling.rests_on


class WhoTakesPot(PotPuzzle):
    """An answer is the seats that take the pot, or what else becomes of it."""

    def prompt(self) -> Message:
        return Message("practice.ask_last_taker" if self.last_turn else "practice.ask_taker")

    def answer(self) -> Answer:
        ending = self.settling.events[-1]
        if isinstance(ending, NoTaker):
            return ending.fate
        assert self.settling.taker is not None
        return (self.settling.taker,)

    def label(self, answer: Answer) -> Message:
        if isinstance(answer, tuple):
            return people(self.names, answer)
        return Message(f"practice.fate_{answer}")

    def mistakes(self) -> Mistakes:
        return {**self._about_the_pot(), **self._about_the_aim(), **self._about_equal_numbers()}

    def _about_the_pot(self) -> Mistakes:
        found: dict[str, list[Answer]] = {}
        if self.settling.taker is None:
            if self.last_turn:
                found["next_game"] = ["next_game"]
            elif self.answer() == "carried":
                found["thrown_away"] = ["discarded"]
            else:
                found["kept"] = ["carried"]
            found["replayed"] = ["replayed"]
        elif self.settling.pot_sum == 0:
            found["zero_stays"] = [self._untaken()]
            if self.setting.rules.zero_pot == "highest":
                found["zero_lowest"] = [self._as_if(MINUS_POT)]
            else:
                found["zero_highest"] = [self._as_if(PLUS_POT)]
        if len(self.pot) > 1:
            found["newest_decides"] = [self._as_if(self.pot[-1:])]
            found["oldest_decides"] = [self._as_if(self.pot[:1])]
        return found

    def _about_equal_numbers(self) -> Mistakes:
        groups = [event.seats for event in self.settling.events if isinstance(event, LeftOut)]
        if not groups:
            return {}
        seats = range(len(self.cards))
        found: dict[str, list[Answer]] = {}
        if len(groups) > 1:
            found["one_pair_only"] = [self._best([s for s in seats if s not in groups[0]])]
        found["third_stays"] = [
            self._best([s for s in seats if s == kept or s not in self.settling.left_out])
            for group in groups
            if len(group) == 3
            for kept in group
        ]
        best = self._best(seats)
        found["tie_unseen"] = [(seat,) for seat in best]
        return found | {"tie_blocks": [self._untaken()], "ties_share": [best]}

    def _about_the_aim(self) -> Mistakes:
        total, taker = self.settling.pot_sum, self.settling.taker
        found: dict[str, list[Answer]] = {}
        if total < 0:
            found["highest_always"] = [self._as_if(PLUS_POT)]
            if not self.settling.left_out:
                found["minus_refused"] = [self._untaken()]
            elif taker is not None and self.cards[taker] == max(self.cards):
                found["highest_is_safe"] = [self._untaken()]
        elif total > 0:
            found["lowest_always"] = [self._as_if(MINUS_POT)]
        if total and not self.settling.left_out:
            gaps = [abs(number - abs(total)) for number in self.cards]
            found["nearest_number"] = [(s,) for s, gap in enumerate(gaps) if gap == min(gaps)]
        return found

    def _as_if(self, pot: Cards) -> Answer:
        return replace(self, pot=pot).answer()

    def _untaken(self) -> Answer:
        return replace(self, cards=ALL_EQUAL).answer()

    def _best(self, seats: Sequence[int]) -> tuple[int, ...]:
        """Who of ``seats`` would take the pot if equal numbers stayed in."""
        pick = max if pot_goes_to(self.settling.pot_sum, self.setting.rules) == "highest" else min
        best = pick(self.cards[seat] for seat in seats)
        return tuple(seat for seat in seats if self.cards[seat] == best)


class LeftOutThenTaker(WhoTakesPot):
    def to_mark(self) -> tuple[int, ...]:
        return self.settling.left_out


class PointsForPot(PotPuzzle):
    """An answer is what the taker scores."""

    @property
    def taker(self) -> int:
        assert self.settling.taker is not None
        return self.settling.taker

    def prompt(self) -> Message:
        return Message("practice.ask_points", name=self.names[self.taker])

    def answer(self) -> Answer:
        return self.settling.pot_sum

    def label(self, answer: Answer) -> Message:
        assert isinstance(answer, int)
        return Message("game.points", points=signed(answer))

    def mistakes(self) -> Mistakes:
        number = self.cards[self.taker]
        return {
            "newest_only": [self.pot[-1]],
            "oldest_only": [self.pot[0]],
            "signs_ignored": [sum(map(abs, self.pot))],
            "number_scores": [number],
            "number_added": [number + self.settling.pot_sum],
            "counts_prizes": [len(self.pot)],
        }
