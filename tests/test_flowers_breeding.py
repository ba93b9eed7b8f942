import msgspec
import numpy as np
import pytest

from game.base.seeds import stream
from game.flowers.breeding import Breeding, breed, wild_flower
from game.flowers.features import features, looks
from game.flowers.genome import LAYERS, PETALS, Flower
from game.flowers.painting import paint
from game.flowers.traits import traits

WILD = [wild_flower(stream("wild", number)) for number in range(600)]


def apart(first, second):
    return np.linalg.norm(features(looks(first)) - features(looks(second)))


def test_a_seed_gives_the_same_flowers():
    assert wild_flower(stream("wild", 0)) == WILD[0]
    assert breed(WILD[0], WILD[1], stream(1)) == breed(WILD[0], WILD[1], stream(1))
    assert len(set(WILD)) == len(WILD)


def test_wild_flowers_cover_every_trait():
    seen = [traits(flower) for flower in WILD]
    assert {one.petals for one in seen} == set(range(PETALS[0], PETALS[1] + 1))
    assert {one.layers for one in seen} == set(range(LAYERS[0], LAYERS[1] + 1))
    for values in ([one.hue for one in seen], [one.spikiness for one in seen]):
        assert np.histogram(values, 6, (0, 1))[0].min() > len(seen) / 12
    assert min(max(one.colour) for one in seen) > 200


def test_a_long_line_grows_and_stays_valid():
    rng, pair = stream("line"), WILD[:2]
    for _ in range(150):
        pair = [breed(*pair, rng, Breeding(1, "nothing", 1, 1, 1)) for _ in pair]
        assert msgspec.json.decode(msgspec.json.encode(pair[0]), type=Flower) == pair[0]
    assert len(pair[0].colouring.links) > 2 * len(WILD[0].colouring.links)


def test_children_are_kin_and_wildness_spreads_them():
    rng = stream("kin")
    tame, usual, wild = (
        np.mean([apart(mother, breed(mother, None, rng, Breeding(wildness))) for mother in WILD[:150]])
        for wildness in (0.1, 0.5, 1)
    )
    strangers = np.mean([apart(WILD[number], WILD[-number - 1]) for number in range(150)])
    assert 0 < tame < usual < wild < strangers / 2


def test_no_mutation_gives_a_copy():
    assert breed(WILD[0], None, stream(0), Breeding(0, "nothing", 0, 0, 0)) == WILD[0]


@pytest.mark.parametrize(("rate", "grows"), [("add_node", (1, 2)), ("add_link", (0, 1))])
def test_each_rate_does_what_it_says(rate, grows):
    how = Breeding(**{"reweigh": 0, "add_node": 0, "add_link": 0, rate: 1})
    before, after = WILD[0].colouring, breed(WILD[0], None, stream(0), how).colouring
    assert (len(after.hidden) - len(before.hidden), len(after.links) - len(before.links)) == grows


def held(hold):
    return [
        (mother, breed(mother, WILD[-1], stream(hold, at), Breeding(1, hold))) for at, mother in enumerate(WILD[:30])
    ]


def test_held_petals_are_kept():
    assert all(child.petals == mother.petals and child != mother for mother, child in held("petals"))


def test_a_held_outline_is_kept_to_the_pixel():
    outside_heart = np.hypot(*np.ogrid[-31.5:32, -31.5:32]) > 14
    for mother, child in held("outline"):
        hers, its = paint(mother, 64)[outside_heart], paint(child, 64)[outside_heart]
        assert (hers[:, 3] == its[:, 3]).all() and (hers != its).any()


def test_a_held_colour_is_kept():
    for mother, child in held("colour"):
        assert abs((looks(child).hue - looks(mother).hue + 0.5) % 1 - 0.5) < 0.04
        assert child.outline != mother.outline
