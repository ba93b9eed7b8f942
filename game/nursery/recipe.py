"""Everything that decides a level: a generator with its model, the dials and a seed."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from game.engine.level import STYLES, Origin
from game.formats.model_file import Model
from game.generators.contract import PLACEMENT, Generator, Setting
from game.generators.wilds.dials import WildDials, style_of
from game.nursery.registry import generator_named


@dataclasses.dataclass(frozen=True)
class Recipe:
    generator: Generator[Any]
    dials: Any
    seed: int

    @staticmethod
    def of(origin: Origin, model: Model | None = None) -> Recipe:
        """What grew a level. `model` is used if it is the generator's kind, or placed its treasure. Raises BadInput."""
        placed = model and model.notes.kind == PLACEMENT and model.fingerprint == origin.model
        own = model and model.notes.kind == origin.generator
        generator = generator_named(origin.generator, model if own or placed else None)
        return Recipe(generator, generator.tune(origin.dials), origin.seed)

    @property
    def settings(self) -> dict[str, Setting]:
        return msgspec.structs.asdict(self.dials)

    def turned(self, settings: Mapping[str, Setting]) -> Recipe:
        return dataclasses.replace(self, dials=self.generator.tune({**self.settings, **settings}))

    def spelled_out(self) -> Recipe:
        """All three styles at 0 stand for one of them. Sliders must show which, or the first notch would be a leap."""
        if not isinstance(self.dials, WildDials) or any(getattr(self.dials, name) for name in STYLES):
            return self
        known = model.notes.styles if self.generator.borrowed and (model := self.generator.model) else (0,)
        return self.turned(msgspec.structs.asdict(style_of(self.dials, known)))

    def seeded(self, seed: int) -> Recipe:
        return dataclasses.replace(self, seed=seed)

    def onward(self, count: int) -> Iterator[Recipe]:
        """This one, and those of the seeds after it."""
        return (self.seeded((self.seed + number) % (1 << 63)) for number in range(count))
