"""Makes the global generators in a bot's process follow a seed, without importing NumPy."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_NUMPY_RANDOM = "numpy.random"


class GlobalDice:
    """On `sys.meta_path`, it also seeds a NumPy that the bot imports later, even within a move."""

    def __init__(self) -> None:
        self._seed = 0

    def seed(self, seed: int) -> None:
        self._seed = seed
        random.seed(seed)
        if _NUMPY_RANDOM in sys.modules:
            sys.modules[_NUMPY_RANDOM].seed(seed)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name == _NUMPY_RANDOM else None
        if spec is None or spec.loader is None:
            return None
        load = spec.loader.exec_module

        def load_and_seed(module: ModuleType) -> None:
            load(module)
            module.seed(self._seed)

        spec.loader.exec_module = load_and_seed  # type: ignore[method-assign]
        return spec
