"""Training: for each voice, NEAT evolves a network that tells the examples' notes from notes dropped at random."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from game.base.seeds import stream
from game.engine.tiles import Grid
from game.formats.model_file import Model, shipped_model
from game.generators.contract import Learner, Progress, dial
from game.generators.corpus import Corpus
from game.generators.wilds.makeup import strips_in
from game.generators.wilds.scaffold.ensemble import LIMITS, SURENESSES, Ensemble, Player, Repertoire, inputs_of, liking
from game.generators.wilds.scaffold.hearing import SILENCE, Scaffold, echo, edge_heard, rows_of
from game.generators.wilds.scaffold.voices import EDGES, VOICES, Note, Voice, transcribe
from game.learning.network import Floats, Network
from game.learning.speciation import evolve

KIND = "scaffold"
MOST_NOTES, DECOYS = 600, 2400
ODDS = 8
"""How many decoys a real note is weighed against. Most places are wrong for most notes, and must be thought so."""
THRIFT = 0.1
"""In nats over all the notes, the cost of a weight of 1. It keeps a voice with few notes from learning them by rote."""

type Passage = tuple[Grid, list[Note]]


class ScaffoldSettings(msgspec.Struct, frozen=True):
    generations: Annotated[int, dial("Generations", "How long each voice's network evolves.", 1, 1001, 10)] = 121
    population: Annotated[int, dial("Population", "Networks in a generation.", 8, 256, 8)] = 40


class Audition(NamedTuple):
    """A network's inputs for real notes, and then for decoys."""

    inputs: Floats
    real: int

    def error(self, likings: Floats) -> float:
        """The log loss of noise-contrastive estimation, as a share of that of a constant guess."""
        odds = likings - np.float32(np.log(ODDS))
        doubt = np.log1p(np.exp(odds))
        loss = (doubt - odds)[: self.real].mean() + ODDS * doubt[self.real :].mean()
        return float(loss / (np.log1p(ODDS) + ODDS * np.log1p(1 / ODDS)))

    def cost(self, network: Network) -> float:
        heft = sum(link.weight**2 for link in network.links)
        return self.error(liking(network, self.inputs)) + THRIFT * heft / self.real

    def offsets(self, network: Network) -> tuple[float, ...]:
        likings = liking(network, self.inputs)[self.real :].astype(np.float64)
        return tuple(round(float(np.log(np.exp(each * likings).mean())), 3) for each in SURENESSES)


def fit(corpus: Corpus, settings: ScaffoldSettings, seed: int, progress: Progress) -> Model:
    sections: tuple[dict[str, Player], dict[str, Player]] = {}, {}
    parts = list(passages_in(corpus))
    for number, (upward, voice, passages) in enumerate(parts):
        rng, errors = stream(seed, KIND, upward, voice.name), []
        audition, repertoires = audition_of(voice, upward, passages, rng)
        for generation in evolve(
            audition.cost, inputs_of(voice), settings.population, settings.generations, LIMITS, rng
        ):
            errors.append(round(generation.best.cost, 3))
            progress((number + len(errors) / settings.generations) / len(parts))
        network = generation.best.network
        sections[upward][voice.name] = Player(network, repertoires, tuple(errors), audition.offsets(network))
    return corpus.model(KIND, settings, seed, {}, **msgspec.to_builtins(Ensemble(*sections), str_keys=True))


def passages_in(corpus: Corpus) -> Iterator[tuple[bool, Voice, dict[int, list[Passage]]]]:
    """For each heading and voice, by style, every strip's scaffold and notes. Silent voices are left out."""
    scores = {band: [list(transcribe(strip)) for strip in strips] for band, strips in strips_in(corpus).items()}
    for upward in (False, True):
        for number, voice in enumerate(VOICES):
            passages = {style: [each[number] for each in band] for (up, style), band in scores.items() if up == upward}
            if sounding := {style: band for style, band in passages.items() if any(notes for _, notes in band)}:
                yield upward, voice, sounding


def audition_of(
    voice: Voice, upward: bool, passages: Mapping[int, Sequence[Passage]], rng: np.random.Generator
) -> tuple[Audition, dict[int, Repertoire]]:
    """Each style has decoys in proportion to its notes, so that a network learns where, and never how many."""
    repertoires, heard = {}, []
    everything = sum(len(notes) for band in passages.values() for _, notes in band)
    for style, band in passages.items():
        figures, counts = zip(*Counter(note.figure for _, notes in band for note in notes).items(), strict=True)
        repertoire, slices = Repertoire(figures, counts, 1), sum(len(lines) for lines, _ in band)
        wanted = DECOYS * sum(counts) / everything / slices
        hear = _hear_edge if voice in EDGES else functools.partial(_hear, voice, upward)
        heard += [hear(lines, notes, repertoire, round(wanted * len(lines)) + 1, rng) for lines, notes in band]
        rooms = sum(room for _, _, room in heard[-len(band) :])
        repertoires[style] = Repertoire(figures, counts, sum(counts) / max(rooms, sum(counts)))
    real, decoys, _ = zip(*heard, strict=True)
    kept = rng.permutation(np.hstack(real), axis=1)[:, :MOST_NOTES]
    return Audition(np.ascontiguousarray(np.hstack([kept, *decoys])), kept.shape[1]), repertoires


def _hear(
    voice: Voice,
    upward: bool,
    lines: Grid,
    notes: list[Note],
    figures: Repertoire,
    decoys: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats, int]:
    """The inputs for a strip's notes and for some decoys, and at how many places there was room for one."""
    scaffold, played = Scaffold(lines, upward, voice), rows_of(notes)
    chances = figures.everywhere(range(len(lines)), 1, rng)[0]
    roomy = chances[scaffold.has_room(chances)]
    rows = np.concatenate([played, rng.choice(roomy if len(roomy) else chances, decoys)])
    earlier = np.searchsorted(played[:, :2] @ (lines.shape[1], 1), rows[:, :2] @ (lines.shape[1], 1))
    inputs = np.concatenate([scaffold.heard(rows), echo(rows, np.vstack([SILENCE, played])[earlier])])
    return inputs[:, : len(played)], inputs[:, len(played) :], len(roomy)


def _hear_edge(
    lines: Grid, notes: list[Note], figures: Repertoire, decoys: int, rng: np.random.Generator
) -> tuple[Floats, Floats, int]:
    """A decoy is some other figure in the place of a note."""
    played = rows_of(notes)
    turns = np.concatenate([np.arange(len(played)), rng.integers(len(played), size=decoys)])
    rows = played[turns]
    rows[len(played) :, 2:] = figures.sizes[figures.draw(decoys, rng)]
    history = np.vstack([SILENCE, SILENCE, played])
    inputs = edge_heard(lines, rows, history[turns + 1], history[turns])
    return inputs[:, : len(played)], inputs[:, len(played) :], len(played)


own_model = functools.partial(shipped_model, KIND)
LEARNER = Learner(KIND, ScaffoldSettings, {"paper": {}, "quick": {"generations": 31}}, fit, own_model)
