"""A trained model: for each heading and voice one network, and for each style the figures that it plays."""

import functools
from functools import cached_property
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.engine.level import SCREEN, STYLES
from game.formats.model_file import Model
from game.generators.wilds.scaffold.hearing import EDGE_INPUTS, INPUTS
from game.generators.wilds.scaffold.voices import EDGES, GROUND, VOICES, Figure, Voice
from game.generators.wilds.strips import PERIL
from game.learning.neat import Limits
from game.learning.network import Floats, Network, evaluate
from game.prover.perches import Numbers

LIMITS = Limits(hidden=12, links=96)
GAIN = 2
"""From a network's output to nats. NEAT's weights are bounded, and some rules are nearly absolute."""
SURENESSES = 0, 0.5, 1, 1.5, 2, 2.5
KEENEST = 6
"""In nats. No liking counts for more, since a note can be played only once."""


class Repertoire(msgspec.Struct, frozen=True, dict=True):
    """What one voice plays in one style."""

    figures: Annotated[tuple[Figure, ...], Meta(min_length=1)]
    counts: tuple[Annotated[int, Meta(ge=1, le=1 << 32)], ...]
    rate: Annotated[float, Meta(gt=0, le=1)]
    """The share of the places with room for a note at which the examples have one."""

    def __post_init__(self) -> None:
        if len(self.counts) != len(self.figures):
            raise ValueError("figures and counts do not match")

    @cached_property
    def sizes(self) -> Numbers:
        return np.array([(each.duration, each.thickness) for each in self.figures], np.int64)

    @cached_property
    def perilous(self) -> Floats:
        """1 for a figure that adds to the danger, such as a pit."""
        return np.array([not each.thickness or PERIL[each.cells].any() for each in self.figures], np.float32)

    @cached_property
    def _running(self) -> Numbers:
        return np.cumsum(self.counts)

    def draw(self, count: int, rng: np.random.Generator) -> Numbers:
        """The numbers of some figures, each as often as the examples have it."""
        return np.asarray(np.searchsorted(self._running, rng.random(count) * self._running[-1], "right"))

    def everywhere(self, slices: range, tries: int, rng: np.random.Generator) -> tuple[Numbers, Numbers]:
        """So many notes at each pitch in these slices, in order of time; and the number of each one's figure."""
        places = np.arange(slices.start * SCREEN, slices.stop * SCREEN).repeat(tries)
        which = self.draw(len(places), rng)
        return np.column_stack([*np.divmod(places, SCREEN), self.sizes[which]]), which


class Player(msgspec.Struct, frozen=True):
    network: Network
    repertoires: dict[Annotated[int, Meta(ge=0, lt=len(STYLES))], Repertoire]
    errors: tuple[Annotated[float, Meta(ge=0, le=100)], ...]
    """The best network's in each generation, as a share of a constant guess's."""
    offsets: Annotated[tuple[float, ...], Meta(min_length=len(SURENESSES), max_length=len(SURENESSES))]
    """At each of the SURENESSES, what to take from its likings so that it plays as many notes as the examples do."""

    def odds(self, inputs: Floats, sureness: float) -> Floats:
        """In nats. A surer player keeps closer to the places that it likes best."""
        return sureness * liking(self.network, inputs) - float(np.interp(sureness, SURENESSES, self.offsets))


type Section = dict[str, Player]
"""The players of one heading, by the name of their voice. A voice that the examples lack has none."""


class Ensemble(msgspec.Struct, frozen=True):
    across: dict[str, Player]
    upward: dict[str, Player]

    def __post_init__(self) -> None:
        for section in (self.across, self.upward):
            for voice in VOICES:
                if player := section.get(voice.name):
                    network = player.network
                    fits = (network.inputs, network.outputs) == (inputs_of(voice), 1)
                    if not fits or not LIMITS.allow(len(network.hidden), len(network.links)):
                        raise ValueError(f"the network for {voice.name} is the wrong size")
                    if voice not in EDGES and not all(each.sizes.all() for each in player.repertoires.values()):
                        raise ValueError(f"a figure of {voice.name} is empty")
            if len({tuple(section[edge.name].repertoires) if edge.name in section else () for edge in EDGES}) > 1:
                raise ValueError("the ground and the roof know different styles")

    def section(self, upward: bool) -> Section:
        return self.upward if upward else self.across


def styles_in(section: Section) -> list[int]:
    return list(section[GROUND.name].repertoires) if GROUND.name in section else []


def inputs_of(voice: Voice) -> int:
    return EDGE_INPUTS if voice in EDGES else INPUTS


def liking(network: Network, inputs: Floats) -> Floats:
    """In nats, how much likelier each note is in the examples than by chance."""
    return np.asarray(np.minimum(GAIN * evaluate(network, inputs)[0], KEENEST))


@functools.lru_cache(maxsize=4)
def ensemble_of(model: Model) -> Ensemble:
    try:
        return msgspec.convert(model.notes.extra, Ensemble, str_keys=True)
    except msgspec.ValidationError as error:
        raise model.damaged(f"in its voices, {error}") from None
