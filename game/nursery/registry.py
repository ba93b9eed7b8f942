"""Every generator, by name."""

from typing import Any

from game.base.errors import BadInput
from game.generators.contract import Generator
from game.generators.tombs.tomb import TOMB

GENERATORS: dict[str, Generator[Any]] = {generator.name: generator for generator in (TOMB,)}


def generator_named(name: str) -> Generator[Any]:
    if name not in GENERATORS:
        raise BadInput(f"there is no generator {name!r}; choose from {', '.join(GENERATORS)}")
    return GENERATORS[name]
