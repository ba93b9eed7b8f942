"""The conditional VAE beside the paper's, by the paper's protocol: python -m benchmarks.vglc FOLDER

FOLDER holds smb/, kid-icarus/ and mega-man/ from the Video Game Level Corpus. Every figure is of raw model output.
"""

import argparse
import itertools
import time
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from benchmarks.figures import show
from game.analysis.likeness import energy_distance, tile_patterns
from game.analysis.texture import texture
from game.base.seeds import stream
from game.engine.level import STYLES
from game.engine.tiles import Grid
from game.formats.legends import KNOWN
from game.formats.level_text import read_level
from game.formats.model_file import Model, model_bytes, read_model
from game.generators.corpus import Corpus
from game.generators.wilds.segments import frames_of, windows
from game.generators.wilds.studio import Studio
from game.generators.wilds.weaver import LEARNER

GAMES = tuple(KNOWN)
BLENDS = (0,), (1,), (2,), (0, 1), (0, 2), (1, 2), (0, 1, 2)
ACCENT = 4
TELLING = 5
"""A segment shows a game if it has this many 3×3 blocks that occur in that game's levels and in no other's."""


def corpus_of(folder: Path, games: tuple[str, ...]) -> Corpus:
    paths = [(path, game) for game in games for path in sorted((folder / game).glob("*.txt"))]
    return Corpus.of({path.name: read_level(path, [KNOWN[game]]) for path, game in paths})


def trained(name: str, corpus: Corpus, keep: Path | None, preset: str | None, **settings: int | str) -> Model:
    path = keep and keep / f"{name}.safetensors"
    if path and path.exists():
        model = read_model(path)
    else:
        began = time.process_time()
        model = LEARNER.fit(corpus, LEARNER.tune(settings, preset), 0, lambda _share: None)
        show(f"training {name}", f"{time.process_time() - began:.0f} core-seconds")
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(model_bytes(model))
    seen = model.notes.settings["steps"] * model.notes.settings["batch"]
    show(f"{name}: windows, epochs", f"{(count := len(frames_of(corpus)[0]))}, {seen / count:.0f}")
    return model


def elements(name: str, studio: Studio, game: int, count: int) -> None:
    labels = [label for label in studio.labels if label.startswith(GAMES[game].replace("-", "_"))]
    exact, none = [], []
    for seed, bits in enumerate(itertools.product((False, True), repeat=len(labels))):
        wanted = set(itertools.compress(labels, bits))
        for segment in studio.samples(count, seed, STYLES[game], **dict(zip(labels, bits, strict=True))):
            exact.append(segment.shows & set(labels) == wanted)
            none.append(bool(wanted) and not segment.shows & wanted)
    show(f"{name}, {GAMES[game]}: exact label, none of it", f"{np.mean(exact):.1%}, {np.mean(none):.1%}", "80%")


def blended(studio: Studio, count: int) -> dict[tuple[int, ...], Grid]:
    grown = {games: studio.samples(count, 1, {STYLES[game]: 1 for game in games}) for games in BLENDS}
    return {games: np.stack([segment.symbols for segment in segments]) for games, segments in grown.items()}


def by_level(corpus: Corpus, held_out: bool) -> tuple[Grid, np.ndarray]:
    """Every third level is held out."""
    chosen = tuple(example for n, example in enumerate(corpus.examples) if (n % 3 == 1) == held_out)
    frames, games = frames_of(Corpus(corpus.letters, corpus.tiles, chosen))
    return windows(frames), games


def classified(name: str, alphabet: Grid, known: tuple, held_out: tuple | None, grown: dict[str, dict]) -> None:
    def one_hot(segments: Grid) -> np.ndarray:
        return (alphabet[segments].reshape(len(segments), -1, 1) == np.unique(alphabet)).reshape(len(segments), -1)

    forest = RandomForestClassifier(500, random_state=0).fit(one_hot(known[0]), known[1])
    print(f"\nForest on {name}. Shares classed as {' / '.join(GAMES)}")
    if held_out:
        right = forest.predict(one_hot(held_out[0])) == held_out[1]
        show("real windows of unseen levels, classed right", shares(right[held_out[1] == n].mean() for n in range(3)))
    for model, blends in grown.items():
        for games, segments in blends.items():
            classes = np.bincount(forest.predict(one_hot(segments)), minlength=len(GAMES)) / len(segments)
            show(f"{model}, {titled(games)}", shares(classes), {1: "98%", 2: "35% each, 5%"}.get(len(games), ""))


def likeness(corpus: Corpus, real: Grid, games_of: np.ndarray, grown: dict[str, dict]) -> None:
    blocks = [np.unique(tile_patterns(real[games_of == game], 3)) for game in range(len(GAMES))]
    own = [np.setdiff1d(these, np.concatenate(blocks[:n] + blocks[n + 1 :])) for n, these in enumerate(blocks)]
    textures = [texture(corpus.tiles[stream(n).permutation(real[games_of == n])[:1000]]) for n in range(len(GAMES))]
    print("\nSegments that show all the named games; that show another; E-distance to each game")
    for model, blends in grown.items():
        for games, segments in blends.items():
            found = tile_patterns(segments, 3)
            shows = np.array([np.isin(found, these).sum(axis=1) >= TELLING for these in own])
            both, other = shows[list(games)].all(axis=0).mean(), np.delete(shows, games, axis=0).any(axis=0).mean()
            distances = " / ".join(f"{energy_distance(texture(corpus.tiles[segments]), each):.2f}" for each in textures)
            show(f"{model}, {titled(games)}", f"{both:.1%}; {other:.1%}; {distances}")


def titled(games: tuple[int, ...]) -> str:
    return " + ".join(GAMES[game] for game in games)


def shares(values: object) -> str:
    return " / ".join(f"{100 * value:.1f}" for value in values) + "%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder in which trained models are kept and found again")
    parser.add_argument("--steps", type=int, default=9_000, help="for our model")
    parser.add_argument("--paper-steps", type=int, default=800, help="for each of the paper's four")
    parser.add_argument("--count", type=int, default=1_000, help="latents for each label")
    given = parser.parse_args()
    corpus = corpus_of(given.folder, GAMES)
    ours = trained("ours", corpus, given.keep, None, steps=given.steps)
    studios = {"ours": Studio(ours), "ours, unguided": Studio(ours, 0)}
    for number, game in enumerate(GAMES):
        alone = corpus_of(given.folder, (game,))
        paper = trained(f"paper-{game}", alone, given.keep, "paper", labels="elements", steps=given.paper_steps)
        elements("paper", Studio(paper), number, given.count)
        for name, studio in studios.items():
            elements(name, studio, number, given.count)
    paper = trained("paper-blend", corpus, given.keep, "paper", labels="none", steps=given.paper_steps)
    studios = {
        f"ours, accent {ACCENT}": Studio(ours, accent=ACCENT),
        "ours, unguided": Studio(ours),
        "paper": Studio(paper),
    }
    grown = {name: blended(studio, given.count) for name, studio in studios.items()}
    frames, games = frames_of(corpus)
    letters, split = np.arange(len(corpus.letters)), (by_level(corpus, False), by_level(corpus, True))
    classified("every window, in the games' own letters", letters, (windows(frames), games), None, grown)
    classified("two thirds of the levels, in their own letters", letters, *split, grown)
    classified("two thirds of the levels, in our tiles", corpus.tiles, *split, grown)
    likeness(corpus, windows(frames), games, grown)


if __name__ == "__main__":
    main()
