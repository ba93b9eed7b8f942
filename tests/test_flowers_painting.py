from concurrent.futures import ThreadPoolExecutor

import msgspec
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from game.base.errors import BadInput
from game.base.seeds import stream
from game.flowers.breeding import wild_flower
from game.flowers.genome import LAYERS, PETALS, Flower
from game.flowers.painting import paint
from game.flowers.traits import traits

WILD = [wild_flower(stream("painted", number)) for number in range(100)]
UNIT = st.sampled_from([0.0, 1.0]) | st.floats(0, 1)


def ring(picture, radius):
    angles, half = np.linspace(0, 2 * np.pi, 360, endpoint=False), len(picture) / 2
    return picture[
        (half - radius * half * np.cos(angles)).astype(int), (half + radius * half * np.sin(angles)).astype(int)
    ]


@pytest.mark.parametrize("size", [9, 24, 33, 200, 1024])
def test_a_picture_is_ready_to_blit(size):
    picture = paint(WILD[0], size)
    assert picture.shape == (size, size, 4) and picture.dtype == np.uint8 and picture.flags.c_contiguous
    assert picture[0, 0, 3] < 40 and picture[size // 2, size // 2, 3] > 150


@pytest.mark.parametrize("size", [-1, 0, 100_000])
def test_an_absurd_size_is_refused(size):
    with pytest.raises(BadInput, match="size"):
        paint(WILD[0], size)


def test_no_speck_disc_noise_or_gloom():
    for flower in WILD:
        picture = paint(flower, 200).astype(float)
        solid = picture[..., 3] > 250
        assert 0.2 < solid.mean() < 0.72
        assert picture[solid][:, :3].max(axis=1).mean() > 140
        assert picture[solid][:, :3].std(axis=0).max() > 15
        assert np.abs(np.diff(picture[..., :3], axis=0))[solid[1:]].mean() < 20
        assert picture[..., :3].max(axis=2).min() > 30  # Even where transparent, so that scaling leaves no fringe.


@pytest.mark.parametrize("petals", range(PETALS[0], PETALS[1] + 1))
def test_the_petals_can_be_counted(petals):
    flower = replace(WILD[0], petals=petals, layers=1, point=1.0)
    covered = ring(paint(flower, 600), 0.85)[:, 3] > 128
    assert covered[0] and (covered & ~np.roll(covered, 1)).sum() == petals


def test_the_stated_colour_is_the_painted_one():
    errors = []
    for flower in WILD:
        picture = paint(flower, 64)
        hue, saturation, _ = np.asarray(Image.fromarray(picture[..., :3]).convert("HSV")).transpose(2, 0, 1) / 255
        painted = (np.exp(2j * np.pi * hue) * saturation * picture[..., 3]).sum()
        errors.append(abs(np.angle(painted / np.exp(2j * np.pi * traits(flower).hue), deg=True)))
    assert np.median(errors) < 10 and max(errors) < 45


def test_a_flower_is_the_same_at_every_size():
    for flower in WILD[:10]:
        small, large = paint(flower, 128), np.asarray(Image.fromarray(paint(flower, 512)).reduce(4))
        assert np.abs(small.astype(int) - large)[large[..., 3] > 250].mean() < 8


def test_threads_paint_the_same_pictures():
    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(lambda flower: paint(flower, 90), WILD))
    assert all((picture == paint(flower, 90)).all() for flower, picture in zip(WILD, pictures, strict=True))


@pytest.mark.filterwarnings("error")
@settings(
    deadline=None, database=None, derandomize=True, max_examples=150, suppress_health_check=[HealthCheck.too_slow]
)
@given(
    base=st.sampled_from(range(len(WILD))),
    counts=st.fixed_dictionaries({"petals": st.integers(*PETALS), "layers": st.integers(*LAYERS)}),
    genes=st.fixed_dictionaries(dict.fromkeys(("point", "breadth", "heart", "hue", "pallor"), UNIT)),
    weights=st.lists(st.sampled_from([-3.0, 0.0, 3.0]) | st.floats(-3, 3), min_size=1),
)
def test_any_genome_that_decodes_is_a_flower(base, counts, genes, weights):
    genome = msgspec.json.decode(msgspec.json.encode(WILD[base])) | counts | genes
    for at, link in enumerate(genome["outline"]["links"] + genome["colouring"]["links"]):
        link[2] = weights[at % len(weights)]
    flower = msgspec.convert(genome, Flower)
    assert 0.15 < (paint(flower, 48)[..., 3] > 128).mean() < 0.77
    assert 0 <= traits(flower).spikiness <= 1 and 0 <= traits(flower).hue <= 1
