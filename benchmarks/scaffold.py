"""How well each voice of `scaffold` predicts held-out levels: python -m benchmarks.scaffold [LEVELS]"""

import sys
import time

import numpy as np

import underbloom
from benchmarks.figures import show
from benchmarks.wilds import FIRST_SEED, MIXES, trial
from game.base.seeds import stream
from game.engine.level import STYLES
from game.formats.model_file import Model
from game.generators.corpus import Corpus, held_out, own_levels
from game.generators.wilds.scaffold.ensemble import ensemble_of, liking
from game.generators.wilds.scaffold.rehearsal import audition_of, passages_in
from game.generators.wilds.strips import HEADINGS
from game.nursery.gate import raise_level
from game.nursery.registry import generator_named
from game.workshop.leaderboard.frequencies import FREQUENCIES

TAUGHT, UNSEEN = held_out(own_levels())


def common(name: str, count: int) -> Model:
    """The figures that are asked of every generator of wilds. Gives the model that has not seen the held-out levels."""
    print("| | style | sound | seed | raw: route / sound | attempts | repaired | plodder wins (raw) | bot, s | ms |")
    for mix in MIXES:
        print(trial(name, mix, -(-count // len(MIXES))), flush=True)
    began, model = time.process_time(), underbloom.train(name, TAUGHT.values())
    show("training, CPU seconds", f"{time.process_time() - began:.0f}", "under 180")
    ours, chance = (
        underbloom.compare(
            [
                raise_level(each, each.tune({style: 1}), FIRST_SEED + n, raw=True).level
                for style in STYLES
                for n in range(4)
            ],
            UNSEEN.values(),
        )
        for each in (generator_named(name, model), FREQUENCIES)
    )
    show("pattern divergence", f"{ours['pattern_divergence']:.2f}", f"under {chance['pattern_divergence']:.2f}")
    return model


def main(count: str = "200") -> None:
    ensemble = ensemble_of(common("scaffold", int(count)))
    for upward, voice, passages in passages_in(Corpus.of(UNSEEN)):
        audition, _ = audition_of(voice, upward, passages, stream(FIRST_SEED))
        likings = liking(ensemble.section(upward)[voice.name].network, audition.inputs)
        ahead = (np.sign(likings[: audition.real, None] - likings[audition.real :]).mean() + 1) / 2
        figure = f"loss {audition.error(likings):.2f}, area under ROC {ahead:.2f}"
        show(f"{HEADINGS[upward]}, {voice.name}: {audition.real} notes", figure, "under 1, over 0.5")


if __name__ == "__main__":
    main(*sys.argv[1:])
