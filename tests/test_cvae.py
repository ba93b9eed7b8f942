import dataclasses
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.analysis.likeness import copies
from game.analysis.patterns import PATTERNS
from game.base.errors import BadInput
from game.base.seeds import stream
from game.engine import tiles
from game.formats.level_text import parse_level
from game.formats.model_file import Model, model_bytes
from game.generators.corpus import Corpus, own_corpus
from game.generators.wilds import syllabus
from game.generators.wilds.cvae import CVAE
from game.generators.wilds.segments import frames_of, windows
from game.generators.wilds.studio import Studio
from game.generators.wilds.weaver import LEARNER, own_model, unpack
from game.learning import training, wavefront
from game.learning.layers import NUMPY, fresh_weights
from game.learning.vae import LATENTS, WANTED
from game.nursery.gate import raise_level
from underbloom import measure

ROOT = Path(__file__).parent.parent
VGLC = Path(os.environ.get("VGLC", ROOT.parent / "shared" / "vglc"))
LAWN = ("." * 48 + "\n") * 13 + "@" + "." * 46 + ">\n" + "..b....[]..." * 4 + "\n" + "##########.." * 3 + "#" * 12
SMALL = {"steps": 60, "batch": 8, "width": 64, "rate": 0.01}


@pytest.fixture(scope="module")
def torch():
    torch = pytest.importorskip("torch")
    torch.set_num_threads(1)
    return torch


@pytest.fixture(scope="module")
def studio():
    return Studio()


@pytest.fixture(scope="module")
def pool():
    return syllabus.varied(*frames_of(own_corpus()), unpack(own_model())[0].words, 400, stream(0))


def fitted(seed=0, preset=None, corpus=None, progress=lambda _share: None, **settings):
    corpus = corpus or Corpus.of({"lawn": parse_level(LAWN)})
    return LEARNER.fit(corpus, LEARNER.tune(SMALL | settings, preset), seed, progress)


def draft(seed, **dials):
    return raise_level(CVAE, CVAE.tune(dials), seed, raw=True).level


def overlap(first, second):
    return (first.symbols == second.symbols)[(first.symbols != 0) | (second.symbols != 0)].mean()


def test_a_cell_sees_only_cells_that_are_already_decided():
    decided = np.full(wavefront.AROUND.max() + wavefront.CELLS, -1)
    decided[wavefront.PLACE] = wavefront.STEP
    assert (decided[wavefront.AROUND] < wavefront.STEP[:, None]).all()


def test_a_level_has_a_window_at_every_column_with_its_neighbour_in_the_margin():
    corpus = Corpus.of({"lawn": parse_level(LAWN)})
    frames, _ = frames_of(corpus)
    assert len(frames) == 48 - 15
    assert (frames[10, 8:24, :24] == corpus.examples[0].symbols[:, 2:26]).all()


def test_variations_keep_trunks_whole_and_are_labelled_as_they_end_up(pool):
    grids = pool.words.tile_of[pool.segments]
    assert ((grids[..., :-1] == tiles.TRUNK_LEFT) == (grids[..., 1:] == tiles.TRUNK_RIGHT)).all()
    assert (pool.words.detect(pool.segments) == (pool.labels[:, : len(pool.words.detected)] == WANTED)).all()
    assert (pool.styles.max(axis=1) < 1).any() and (pool.sources != pool.segments).any()


@pytest.mark.parametrize("network", ["wave", "dense"])
def test_torch_and_numpy_run_the_same_network(torch, pool, network):
    weaver = dataclasses.replace(unpack(own_model())[0], settings=LEARNER.tune({"network": network, "width": 32}))
    weights, results = fresh_weights(weaver.vae.shapes(), stream(1)), []
    for lesson in syllabus.Tutor(pool, 12, True).lessons(stream(2)):
        for xp in NUMPY, training.torch_namespace("cpu"):
            theirs = {name: xp.array(values) for name, values in weights.items()}
            latents, _ = weaver.vae.encode(xp, theirs, lesson.sources, lesson.order)
            results.append(np.asarray(weaver.vae.guess(xp, theirs, latents, lesson, stream(3))[0].logits))
        np.testing.assert_allclose(results[-1], results[-2], atol=1e-4)


def test_sampling_cell_by_cell_gives_what_training_scores_all_at_once(pool):
    weaver = unpack(own_model())[0]
    for lesson in syllabus.Tutor(pool, 12, False).lessons(stream(2)):
        latents = stream(4).standard_normal((len(lesson.segments), LATENTS), np.float32)
        grown = weaver.decode(latents, lesson.order, weaver.vae.luck(stream(5), len(latents), 0, 0.01))
        met = syllabus.steps_met(grown, lesson.order.heading, weaver.words.unknown, weaver.words.detect)
        guess = weaver.vae.guess(NUMPY, weaver.weights, latents, lesson._replace(segments=grown, met=met), stream(6))[0]
        assert (guess.logits.argmax(axis=1) == guess.symbols).mean() > 0.998


def test_a_small_training_is_seeded_reports_progress_and_learns(torch):
    shares = []
    model = fitted(progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
    assert model_bytes(fitted(steps=3)) == model_bytes(fitted(steps=3)) != model_bytes(fitted(1, steps=3))
    grids = np.stack([segment.symbols for segment in Studio(model, 0).samples(30)])
    assert (grids[:, -1] == tiles.ROCK).mean() > 0.6 and (grids[:, :12] == tiles.AIR).mean() > 0.98
    assert raise_level(dataclasses.replace(CVAE, borrowed=model), CVAE.tune({"length": 48}), 0, True).level.width == 48


def test_the_smallest_corpus_trains(torch):
    tower = "......>.........\n" + "....====........\n................\n" * 14 + "\n@\n" + "#" * 16
    assert Studio(fitted(corpus=Corpus.of({"tower": parse_level(tower)}), steps=1)).sample().symbols.shape == (16, 16)


def test_the_papers_network_learns_behind_the_same_interface(torch):
    studio = Studio(fitted(preset="paper", labels="elements"))
    assert "#" * 8 in studio.sample(beetle=True).text
    assert LEARNER.tune({}, "paper").width == 1024


def test_training_without_torch_says_how_to_add_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(BadInput, match="pip install torch"):
        fitted()


def test_playing_does_not_import_torch():
    script = (
        "import sys; from game.generators.wilds.studio import Studio as S; S().sample(); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"


def test_a_model_that_lacks_an_array_is_refused():
    arrays = {name: array for name, array in own_model().arrays.items() if name != "choose"}
    with pytest.raises(BadInput, match="'choose' is missing"):
        Studio(Model(own_model().notes, arrays))


@pytest.mark.skipif(not VGLC.is_dir(), reason="the VGLC is not beside the checkout, nor at $VGLC")
def test_the_three_games_train_together_under_the_papers_labels(torch):
    from benchmarks.vglc import GAMES, corpus_of

    studio = Studio(fitted(corpus=corpus_of(VGLC, GAMES), steps=2))
    assert studio.labels.index(PATTERNS[0]) == 5 + 4 + 5
    assert studio.sample(style={"meadow": 1, "spire": 1}, smb_pipe=True).style == {"meadow": 0.5, "spire": 0.5}


def test_the_shipped_model_knows_the_corpus_alphabet_and_the_motif_dial_every_pattern():
    assert own_model().notes.letters == own_corpus().letters
    assert CVAE.dial("pattern").stops == ("any", *PATTERNS)


def test_segments_obey_their_labels(studio):
    asked = [studio.samples(12, 0, "meadow", **{pattern: True}) for pattern in PATTERNS]
    assert np.mean([[name in each.shows for each in batch] for name, batch in zip(PATTERNS, asked, strict=True)]) > 0.8
    batch = studio.samples(30, 0, "spire", spring=True, beetle=True, pollen=False)
    assert np.mean([each.shows & {"spring", "beetle", "pollen"} == {"spring", "beetle"} for each in batch]) > 0.8


def test_an_accent_brings_out_both_styles_of_a_blend():
    def both(accent):
        batch = Studio(accent=accent).samples(30, 0, {"meadow": 1, "works": 1})
        return sum({"trunk", "vine"} <= segment.shows for segment in batch)

    assert both(3) > 2 * both(0)


def test_redecoding_changes_the_label_and_keeps_the_layout(studio):
    before = studio.samples(8, 1, "meadow", moth=False)
    after = [studio.redecode(segment.text, moth=True) for segment in before]
    assert np.mean(["moth" in segment.shows for segment in after]) > 0.7
    assert np.mean(list(map(overlap, before, after, strict=False))) > 0.7


def test_interpolation_and_arithmetic_move_through_the_latents(studio):
    first, last = studio.read(studio.sample(1, "meadow")), studio.read(studio.sample(2, "works"))
    steps = studio.interpolate(first, last, 5)
    assert steps[2].style == {"meadow": 0.5, "works": 0.5}
    assert overlap(steps[0], first) > overlap(steps[-1], first) and overlap(steps[-1], last) > overlap(steps[0], last)
    assert studio.decode(last.latent - first.latent + first.latent, style="works").text == steps[-1].text


def test_search_finds_a_target_metric(studio):
    assert studio.search("density", 120 / 256).metrics["density"] == pytest.approx(120 / 256, abs=0.02)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda studio: studio.sample(beetles=True), "did you mean beetle"),
        (lambda studio: studio.sample(beetle="yes"), "neither True nor False"),
        (lambda studio: studio.sample(style="swamp"), "no style 'swamp'"),
        (lambda studio: studio.sample(style={"meadow": 0}), "above 0"),
        (lambda studio: studio.samples(0), "count"),
        (lambda studio: studio.read("####"), "16 lines of 16"),
        (lambda studio: studio.read(("." * 15 + "Z\n") * 16), "line 1, column 16"),
        (lambda studio: studio.read(np.full((16, 16), 99)), "whole numbers from 0"),
        (lambda studio: studio.decode([np.nan] * 32), "32 numbers"),
        (lambda studio: studio.search("fun", 1), "no metric 'fun'"),
    ],
)
def test_a_bad_request_names_its_cause(studio, call, cause):
    with pytest.raises(BadInput, match=cause):
        call(studio)


@pytest.mark.parametrize(
    ("dial", "low", "high", "metric"),
    [
        ("gaps", 0, 10, "pattern_gap"),
        ("creatures", 0, 10, "beetles"),
        ("thorns", 0, 10, "thorns"),
        ("springs", 0, 10, "springs"),
        ("moving_ledges", 0, 10, "ferries"),
        ("pattern", "any", "stair_up", "pattern_stair_up"),
    ],
)
def test_a_dial_changes_what_it_says(dial, low, high, metric):
    less, more = (sum(measure(draft(seed, **{dial: end}))[metric] for seed in (0, 1)) for end in (low, high))
    assert more > 1.5 * less


def test_whole_levels_are_not_copied_from_the_corpus():
    corpus = own_corpus()
    grown = Corpus.of({str(seed): draft(seed) for seed in range(8)})
    assert copies(grown.tiles[windows(frames_of(grown)[0])], corpus.tiles[windows(frames_of(corpus)[0])]).mean() < 0.1
