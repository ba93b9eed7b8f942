"""The autoencoder as critic, mender and packer of held-out levels: python -m benchmarks.autoencoder [MODEL]

MODEL must have been trained on `held_out(own_levels())[0]` alone, as the shipped one was.
"""

import dataclasses
import sys

import numpy as np

import underbloom
from benchmarks.figures import show
from game.engine import tiles
from game.engine.level import SCREEN, layers
from game.generators.corpus import Corpus, held_out, own_levels
from game.generators.wilds.autoencoder.judging import ODD, mended, opinion
from game.generators.wilds.autoencoder.model import own_model
from game.generators.wilds.strips import Strips, cut_strips
from game.learning.denoiser import LENGTH
from game.learning.wavefront import turned
from game.workshop.aids.critique import ODD_WINDOW, odd_cells
from game.workshop.aids.habits import Habits, Sample, ground_of

SEED, APART = 81_000, 12
STRAYS = tiles.AIR, tiles.ROCK, tiles.LEDGE, tiles.VINE, tiles.THORNS, tiles.BEETLE, tiles.TRUNK_LEFT, tiles.SPRING


def strays(window, rng):
    window.flat[rng.choice(window.size, 3, replace=False)] = rng.choice(STRAYS, 3)


def wall(window, rng):
    window[rng.integers(1, 3)] = tiles.ROCK


def hole(window, rng):
    if len(rock := np.argwhere(window[1:3] == tiles.ROCK)):
        line = rng.choice(rock)[1]
        window[1:3, max(line - 1, 0) : line + 2] = tiles.AIR


def flipped(window, _rng):
    window[:] = window[:, ::-1].copy()


def slipped(window, rng):
    window[1] = np.roll(window[1], rng.choice((-3, 3)))


DAMAGE = {"3 stray tiles": strays, "a wall": wall, "a hole": hole, "flipped*": flipped, "a slice slipped*": slipped}
"""Those with a star are like nothing that it was trained on."""


def pictures_of(levels):
    corpus = Corpus.of(levels)
    for example in corpus.examples:
        for upward in (False, True):
            for slices in cut_strips(example, upward):
                yield Strips(slices, np.arange(len(slices)), upward, corpus.tiles).picture(slices), upward


def told_apart(real, broken):
    """The area under the ROC curve."""
    return np.mean(np.sign(np.subtract.outer(broken, real))) / 2 + 0.5


def windows(model, habits, levels):
    rng, pictures = np.random.default_rng(SEED), list(pictures_of(levels))
    critics = lambda picture: opinion(model, picture).surprise, habits.surprise

    def scores(picture, upward, firsts):
        sums = [turned(critic(picture), upward).sum(axis=1) for critic in critics]
        return [[each[first : first + LENGTH].sum() for each in sums] for first in firsts]

    real = np.concatenate([scores(*each, range(0, len(turned(*each)) - LENGTH, LENGTH)) for each in pictures])
    show(f"of {len(real)} real windows, those called unusual", f"{(real[:, 0] > ODD_WINDOW).mean():.1%}")
    for name, damage in DAMAGE.items():
        broken, whole, restored = [], [], []
        for picture, upward in pictures:
            spoiled = picture.copy()
            was, now, firsts = turned(picture, upward), turned(spoiled, upward), []
            for first in range(LENGTH, len(was) - 2 * LENGTH, APART):
                damage(now[first : first + LENGTH], rng)
                firsts += [first] * bool((now != was)[first : first + LENGTH].any())
            broken += scores(spoiled, upward, firsts)
            right = turned(mended(model, spoiled, np.ones(spoiled.shape, np.bool_)), upward) == was
            whole += [right[first : first + LENGTH].all() for first in firsts]
            restored += right[now != was].tolist()
        ours, counts = (told_apart(*each) for each in zip(real.T, np.transpose(broken), strict=True))
        called = np.mean(np.array(broken)[:, 0] > ODD_WINDOW)
        show(f"{name}, {len(whole)} windows: AUC; of 3×3 counts; called", f"{ours:.3f}; {counts:.3f}; {called:.0%}")
        show("  tiles restored; windows restored exactly", f"{np.mean(restored):.0%}; {np.mean(whole):.0%}")


def whole_levels(model, levels):
    alarms, changed, opened = [], [], []
    for level in levels:
        picture = ground_of(level)
        alarms.append(odd_cells(opinion(model, picture).surprise, ODD).sum())
        changed.append((mended(model, picture, np.ones(picture.shape, np.bool_)) != picture).sum())
        for column in range(20, level.width - 20, 12) if level.height == SCREEN else ():
            (walled := level.picture.copy())[:, column] = tiles.ROCK
            if not underbloom.judge(with_picture(level, walled)).winnable:
                walled = mended(model, walled, ~tiles.among(walled, *tiles.MARKERS))
                opened.append(underbloom.judge(with_picture(level, walled)).winnable)
    show("an untouched level: spots marked; tiles changed", f"{np.mean(alarms):.1f}; {np.mean(changed):.1f}")
    show("meadows walled shut that denoising alone opens", f"{sum(opened)} of {len(opened)}")


def with_picture(level, picture):
    grids, things = layers(picture)
    return dataclasses.replace(level, grids=grids, things=things)


def packing(model, levels):
    for style in ("meadow", "spire", "works"):
        sizes = [underbloom.compress(level, model=model) for name, level in levels.items() if style in name]
        means = {name: np.mean([getattr(each, name) for each in sizes]) for name in dataclasses.asdict(sizes[0])}
        show(f"{style}: tiles; bytes by zlib; lossless", "{tiles:.0f}; {zlib:.0f}; {lossless:.0f}".format_map(means))
        lossy = "{lossy:.0f}; {accuracy:.1%}; {accuracy_of_things:.0%}".format_map(means)
        show("  lossy bytes; tiles right; of all but air and rock", lossy)


if __name__ == "__main__":
    seen, unseen = held_out(own_levels())
    model = underbloom.load_model(sys.argv[1]) if sys.argv[1:] else own_model()
    windows(model, Habits([Sample(ground_of(level), 0) for level in seen.values()]), unseen)
    whole_levels(model, unseen.values())
    packing(model, unseen)
