"""How often something came true, beside how often it would by chance."""

from dataclasses import dataclass
from math import sqrt


@dataclass(slots=True)
class HitCount:
    tries: int = 0
    hits: int = 0
    by_chance: float = 0.0
    variance: float = 0.0

    def add(self, hit: bool, chance: float) -> None:
        self.tries += 1
        self.hits += hit
        self.by_chance += chance
        self.variance += chance * (1 - chance)

    @property
    def surprise(self) -> float:
        """By how many standard deviations the hits exceed chance."""
        return (self.hits - self.by_chance) / sqrt(self.variance) if self.variance else 0.0
