"""What a generator declares. Sliders, `--set`, validation and sweeps all come from this one declaration."""

import difflib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import inspect

from game.base.errors import BadInput
from game.engine.level import Level
from game.formats.model_file import Model
from game.generators.corpus import Corpus
from game.generators.steps import Painted, Step
from game.prover.proof import Proof

FROM_RUNS = "runs"
PLACEMENT = "placement"
"""The one kind of model that is no generator's own, and that any of them can borrow."""

Setting = int | float | str
Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise, to cancel."""


def stages(progress: Progress, count: int) -> list[Progress]:
    """Each reports an equal part of the work."""

    def tell(stage: int, share: float) -> None:
        progress((stage + share) / count)

    return [partial(tell, stage) for stage in range(count)]


def dial(
    label: str, help: str, low: float | None = None, high: float | None = None, notch: float = 1, or_any: bool = False
) -> msgspec.Meta:
    """Annotates one field of a dials struct, in the player's words. `or_any` adds a 0, which leaves it to chance."""
    notches = {"low": low, "notch": notch, "or_any": or_any}
    return msgspec.Meta(title=label, description=help, ge=0 if or_any else low, le=high, extra=notches)


@dataclass(frozen=True)
class Dial:
    name: str
    label: str
    help: str
    default: Setting
    stops: tuple[Setting, ...]
    """The values at its notches, in order. A dial of numbers also takes those in between."""
    or_any: bool = False

    @property
    def is_choice(self) -> bool:
        return isinstance(self.default, str)

    def read(self, given: Setting) -> Setting:
        """The value that a typed or passed setting stands for."""
        text = str(given).strip().lower()
        if self.is_choice:
            if text not in self.stops:
                raise BadInput(f"dial {self.name}: {given!r} is not one of {', '.join(map(str, self.stops))}")
            return text
        whole = isinstance(self.default, int)
        low, high = float(self.stops[0]), float(self.stops[-1])
        try:
            number = float(text)
        except ValueError:
            number = float("nan")
        if not low <= number <= high or (whole and not number.is_integer()):
            kind = "whole number" if whole else "number"
            raise BadInput(f"dial {self.name}: {given!r} is not a {kind} from {low:g} to {high:g}")
        return int(number) if whole else number


def dials_of(struct: type[msgspec.Struct]) -> tuple[Dial, ...]:
    layout: Any = inspect.type_info(struct)
    found = []
    for entry in layout.fields:
        kind, about = entry.type.type, entry.type.extra_json_schema
        if isinstance(kind, inspect.LiteralType):
            stops = get_args(get_type_hints(struct)[entry.name])
        else:
            low, notch = entry.type.extra["low"], entry.type.extra["notch"]
            stops = tuple(round(low + notch * n, 6) for n in range(round((kind.le - low) / notch) + 1))
        if or_any := entry.type.extra["or_any"]:
            stops = 0, *stops
        found.append(Dial(entry.name, about["title"], about["description"], entry.default, stops, or_any))
    return tuple(found)


@dataclass(frozen=True)
class Tunable[Dials: msgspec.Struct]:
    """A struct of dials, and the reading of settings into it."""

    name: str
    struct: type[Dials]
    presets: Mapping[str, Mapping[str, Setting]]

    @cached_property
    def dials(self) -> tuple[Dial, ...]:
        return dials_of(self.struct)

    def dial(self, name: str) -> Dial:
        names = [each.name for each in self.dials]
        if name not in names:
            close = difflib.get_close_matches(name.lower(), names, 1)
            advice = f"did you mean {close[0]}?" if close else f"it has {', '.join(names) or 'none'}"
            raise BadInput(f"{self.name} has no dial {name!r}; {advice}")
        return self.dials[names.index(name)]

    def tune(self, settings: Mapping[str, Setting], preset: str | None = None) -> Dials:
        """The defaults, changed by the preset and then by the settings."""
        if preset is not None and preset not in self.presets:
            raise BadInput(f"{self.name} has no preset {preset!r}; it has {', '.join(self.presets) or 'none'}")
        chosen = {**self.presets.get(preset or "", {}), **settings}
        return self.struct(**{name: self.dial(name).read(value) for name, value in chosen.items()})


@dataclass(frozen=True)
class Learner[Dials: msgspec.Struct](Tunable[Dials]):
    """How a generator learns. Its dials are the settings of training."""

    fit: Callable[[Corpus, Dials, int, Progress], Model]
    """From examples, settings and a seed."""
    own: Callable[[], Model]
    """The model of our own levels."""
    study: Callable[[Sequence[Path], Progress], Model] | None = None
    """Takes the place of `fit` where the examples are not levels: from files or folders or, with none, from ours."""
    suffixes: tuple[str, ...] = ()
    """Of the files that `study` reads."""
    ours: str = "levels/wilds"
    """The shipped folder of examples."""
    heeds_runs: bool = False
    """Whether it learns from a player's runs through the examples. It then has the preset FROM_RUNS."""

    def settings_of(self, model: Model) -> Dials:
        """Those that it was trained with. Raises BadInput if it is another learner's."""
        settings = model.of_kind(self.name).notes.settings
        try:
            return self.tune(settings)
        except BadInput:
            raise model.damaged("its settings are none that training takes") from None

    def tune_for_runs(self, settings: Mapping[str, Setting], preset: str | None = None) -> Dials:
        if not self.heeds_runs:
            raise BadInput(f"{self.name} learns nothing from replays; lstm does")
        return self.tune(settings, preset or FROM_RUNS)

    def dial(self, name: str) -> Dial:
        try:
            return super().dial(name)
        except BadInput as error:
            raise BadInput(f"in training, {error}. The dials of its levels are set on `generate`") from None


@dataclass(frozen=True)
class Generator[Dials: msgspec.Struct](Tunable[Dials]):
    summary: str
    grow: Callable[[Dials, int, int, Model | None, Painted], Iterator[Step]]
    """From dials, seed, attempt, model and paint, yields its steps; the last is the draft. Raises Unmet if it fails."""
    conflict: Callable[[Dials, Model | None], str | None]
    """Why no level could fit these dials, if that is plain without trying."""
    attempts: int
    adorn: Callable[[Dials, Level, int], Level] = lambda _dials, level, _seed: level
    """Adds to a repaired draft what depends on its route. Raises Unmet."""
    fault: Callable[[Dials, Level, Proof], str | None] = lambda _dials, _level, _proof: None
    """What a proven level fails to deliver of its dials, if anything."""
    learner: Learner[Any] | None = None
    borrowed: Model | None = None
    """A model to use instead of the learner's own, or instead of the shipped placement network."""

    def tune(self, settings: Mapping[str, Setting], preset: str | None = None) -> Dials:
        """A preset that only training has stands for a model trained with it."""
        if self.learner and preset and preset in self.learner.presets and preset not in self.presets:
            network = self.learner.presets[preset].get("network")
            if not self.borrowed or network not in (None, self.borrowed.notes.settings.get("network")):
                advice = f"run `train {self.name} --preset {preset} --out FILE`, then add `--model FILE` here"
                raise BadInput(f"the preset {preset} is a way of training, whose model is not shipped: {advice}")
            preset = None
        return super().tune(settings, preset)

    @property
    def model(self) -> Model | None:
        return (not self.placer and self.borrowed) or (self.learner.own() if self.learner else None)

    @property
    def placer(self) -> Model | None:
        return self.borrowed if self.borrowed and self.borrowed.notes.kind == PLACEMENT else None

    @property
    def fingerprint(self) -> str:
        """Of the model that a level cannot be grown again without."""
        return model.fingerprint if (model := self.borrowed or self.model) else ""
