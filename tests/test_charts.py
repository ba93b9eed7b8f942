import contextlib
import json

import numpy as np
import pygame
import pytest
import safetensors.numpy
from msgspec.structs import replace
from PIL import Image

import underbloom
from game.base.errors import BadInput
from game.base.paths import shipped
from game.campaign.saves import encode
from game.cli import run
from game.flowers.experiment import sample_flowers
from game.flowers.lenses import LENSES, genes, thumbnail
from game.flowers.likeness import Judge
from game.learning import neat
from game.ui.scenes import charts
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged

FLOWERS = sample_flowers(1, 24)


def test_neat_distance_is_excess_plus_disjoint_plus_mean_weight_difference():
    one, other = {1: 0.5, 2: 1.0, 4: 2.0}, {1: 1.5, 2: -1.0, 3: 0.0, 5: 1.0, 6: 1.0}
    assert neat.distances([one, other], [other, {9: 1.0}]).tolist() == [[2 + 2 + 1.5, 4], [0, 6]]


def test_a_child_is_nearer_in_genes_than_a_stranger_and_plain_genes_count():
    mother, stranger = underbloom.sample_flower(0), underbloom.sample_flower(1)
    others = mother, replace(mother, hue=(mother.hue + 0.5) % 1), underbloom.breed(mother), stranger
    same, recoloured, child, far = neat.distances([genes(mother)], [*map(genes, others)])[0]
    assert same == 0 < recoloured < far and child < far


def test_half_a_silhouette_says_all():
    shadow = thumbnail(replace(FLOWERS[0], petals=5))[..., 3] * 255
    assert np.abs(shadow - shadow[:, ::-1]).mean() < 1 < np.abs(shadow - shadow[::-1]).mean()


def test_likeness_is_one_for_twins_nothing_for_one_heap_and_tells_shape_from_colour():
    judge = Judge([replace(FLOWERS[0], petals=petals, hue=hue) for petals in (5, 9) for hue in (0.0, 0.5)] * 2)
    assert judge.likeness([0, 1, 2, 3] * 2) == pytest.approx((1, 1, 1), abs=0.01)
    assert judge.likeness([0] * 8) == pytest.approx((0, 0, 0), abs=0.01) == judge.likeness(range(8))
    by_petals, by_hue = judge.likeness([0, 0, 1, 1] * 2), judge.likeness([0, 1] * 4)
    assert by_petals.shape > 0.9 > 0 > by_petals.colour and by_hue.colour > 0.9 > 0 > by_hue.shape


def test_each_chart_holds_every_flower_once_and_samples_are_judged_on_others():
    experiment = underbloom.three_charts(16, seed=2)
    assert (experiment.grid.columns, experiment.grid.rows, experiment.held_out) == (4, 2, 8)
    for sorting, _ in experiment.trials.values():
        kinds = sorting.chart.classify(experiment.trained_on)
        assert [kind.number for kind in kinds] == [sorting.homes[flower] for flower in experiment.trained_on]
        assert sum(map(len, sorting.members)) == 16
    assert experiment.figures() == underbloom.three_charts(16, seed=2).figures()


@pytest.mark.parametrize("lens", LENSES)
def test_a_chart_is_the_same_after_saving(lens, tmp_path):
    own = underbloom.train_chart(FLOWERS[:12], columns=3, rows=2, by=lens)
    underbloom.save_chart(own, tmp_path / "chart")
    assert underbloom.load_chart(tmp_path / "chart").classify(FLOWERS) == own.classify(FLOWERS)


def test_the_herbariums_file_is_a_chart_too():
    kinds = underbloom.load_chart(shipped("models/species.safetensors")).classify(FLOWERS)
    assert [kind.name for kind in kinds] == [underbloom.classify(flower).name for flower in FLOWERS]


@pytest.mark.parametrize(
    ("flowers", "how", "why"),
    [
        (FLOWERS[:1] * 50, {}, "need 8 different flowers, not 1"),
        (FLOWERS, {"columns": 16, "rows": 5}, "fewer columns"),
        (FLOWERS, {"rows": 0}, "2 to 24"),
        (FLOWERS, {"by": "scent"}, "sorts by"),
        (10**9, {}, "at most 4,000"),
        ("flower.png", {}, "list of flowers"),
    ],
)
def test_impossible_charts_are_refused(flowers, how, why):
    with pytest.raises(BadInput, match=why):
        underbloom.train_chart(flowers, **how)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        ({"prototypes": np.zeros((4, 3), np.float32)}, "do not fit"),
        ({"handicaps": np.full(80, np.nan, np.float32)}, "do not fit"),
        ({"catalogue": np.frombuffer(b'{"version": 2}', np.uint8)}, "version 2"),
        ({"catalogue": np.frombuffer(b"\xff{", np.uint8)}, "damaged"),
    ],
)
def test_damaged_charts_are_refused(damage, why, tmp_path):
    tensors = safetensors.numpy.load_file(shipped("models/species.safetensors"))
    safetensors.numpy.save_file(tensors | damage, tmp_path / "chart")
    with pytest.raises(BadInput, match=why):
        underbloom.load_chart(tmp_path / "chart")


def test_the_commands_chart_a_folder_and_pass_over_their_own_poster(tmp_path, capsys):
    for number, flower in enumerate(FLOWERS[:9]):
        underbloom.save_flower(flower, tmp_path / f"{number}.png", 16)

    def rows(*words):
        assert run(["flowers", *map(str, words), "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    assert [(row["by"], row["held_out"]) for row in rows("charts", tmp_path, "--out", tmp_path)] == [
        (lens, 0) for lens in LENSES
    ]
    assert Image.open(tmp_path / "charts.png").width > 2000
    own = tmp_path / "own"
    assert rows("train", tmp_path, "--by", "genes", "--out", own)[0]["flowers"] == 9
    (kind,) = underbloom.load_chart(own).classify(FLOWERS[3:4])
    assert rows("classify", tmp_path / "3.png", "--chart", own)[0]["species"] == kind.number


def test_the_page_sorts_my_flowers_can_be_left_and_changes_nothing(monkeypatch):
    sizes, train = [], charts.three_charts
    monkeypatch.setattr(charts, "three_charts", lambda *order: sizes.append(train(*order)) or sizes[-1])
    with contextlib.closing(staged(grown_garden(0, 17), (320, 180))) as app:
        hands, before = Puppeteer(app), encode(app.garden.record)
        app.push(page := charts.Charts(app))
        hands.frame()
        for action in ("right", "accept"):  # Before the samples are sorted.
            page.act(action)
        hands.wait(0.1)
        hands.tap(pygame.KSCAN_DOWN)
        hands.tap(pygame.KSCAN_RETURN)
        assert isinstance(page.focus.on, charts.Spot)
        assert [set(done.trained_on) for done in sizes] == [{plant.flower for plant in app.garden.record.plants}]
        page.act("back")
        assert page not in app.scenes and encode(app.garden.record) == before
