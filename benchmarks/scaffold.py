"""How well each voice of `scaffold` predicts held-out levels: python -m benchmarks.scaffold"""

import numpy as np

import underbloom
from benchmarks.figures import show
from benchmarks.wilds import FIRST_SEED
from game.base.seeds import stream
from game.generators.corpus import Corpus, held_out, own_levels
from game.generators.wilds.scaffold.ensemble import ensemble_of, liking
from game.generators.wilds.scaffold.rehearsal import audition_of, passages_in
from game.generators.wilds.strips import HEADINGS

TAUGHT, UNSEEN = held_out(own_levels())


def main() -> None:
    ensemble = ensemble_of(underbloom.train("scaffold", TAUGHT.values()))
    for upward, voice, passages in passages_in(Corpus.of(UNSEEN)):
        audition, _ = audition_of(voice, upward, passages, stream(FIRST_SEED))
        likings = liking(ensemble.section(upward)[voice.name].network, audition.inputs)
        ahead = (np.sign(likings[: audition.real, None] - likings[audition.real :]).mean() + 1) / 2
        figure = f"loss {audition.error(likings):.2f}, area under ROC {ahead:.2f}"
        show(f"{HEADINGS[upward]}, {voice.name}: {audition.real} notes", figure, "under 1, over 0.5")


if __name__ == "__main__":
    main()
