"""Functional scaffolding: NEAT with species, levels as scores, and voices over a drawn ground."""

import copy

import msgspec
import numpy as np
import pytest

import underbloom
from game.base.seeds import stream
from game.engine import tiles
from game.formats.model_file import Model
from game.generators.corpus import own_corpus, own_levels
from game.generators.wilds.makeup import depths, strips_in
from game.generators.wilds.scaffold.rehearsal import own_model
from game.generators.wilds.scaffold.voices import transcribe
from game.learning.neat import Limits
from game.learning.network import evaluate
from game.learning.speciation import evolve
from underbloom import BadInput, Unmet, generate


def test_species_shelter_the_hidden_node_that_exclusive_or_needs():
    inputs = np.array([[1, 1, 1, 1], [0, 0, 1, 1], [0, 1, 0, 1]], np.float32)

    def cost(network):
        return float(((evaluate(network, inputs)[0] - (0, 1, 1, 0)) ** 2).sum())

    # No network without a hidden node costs less than 1.
    found = next(each for each in evolve(cost, 3, 60, 100, Limits(4, 16), stream(0)) if each.best.cost < 0.2)
    assert found.best.network.hidden and found.species > 1


def test_the_notes_of_all_the_voices_make_the_strip_again():
    for strips in strips_in(own_corpus()).values():
        *_, (lines, pollen) = transcribe(strips[0])
        for note in pollen:
            note.sound(lines)
        assert np.array_equal(lines, strips[0] * ~tiles.among(strips[0], tiles.KEY, tiles.DOOR))


def test_each_step_adds_a_layer_and_creatures_have_learned_to_stand():
    steps = [step for step in underbloom.steps("scaffold", 2, length=96) if not step.whole]
    assert set(np.unique(steps[0].level.picture)) == {tiles.AIR, tiles.ROCK} and "pollen" in steps[-1].caption
    assert all(np.diff([np.count_nonzero(step.level.picture) for step in steps]) >= 0)
    picture = steps[-1].level.picture
    assert tiles.footholds(picture)[tiles.among(picture, tiles.BEETLE, tiles.BURR)].mean() > 0.9


def test_hills_and_tempo_do_what_they_say():
    calm, busy = (generate("scaffold", 1, raw=True, length=96, relief=end, tempo=end) for end in (0, 10))
    steps = [np.count_nonzero(np.diff(depths(level.picture[::-1].T)[0])) for level in (calm, busy)]
    assert steps[1] > 3 * steps[0] and np.count_nonzero(busy.things) > 2 * np.count_nonzero(calm.things)


def test_it_learns_from_one_level_and_knows_what_it_has_not_seen():
    model = underbloom.train("scaffold", [own_levels()["meadow-01.txt"]], generations=4, population=8)
    assert underbloom.check(generate("scaffold", model=model, length=48)).solvable
    with pytest.raises(Unmet, match="runs upward"):
        generate("scaffold", model=model, heading="upward")


def test_complete_keeps_a_drawn_ground_and_plays_over_it():
    heights = [3] * 10 + [5] * 8 + [0] * 9 + [4] * 13
    rows = ["".join("#" if 16 - row <= height else "." for height in heights) for row in range(16)]
    rows[12], rows[11] = "." + "@" + rows[12][2:], rows[11][:-2] + ">."
    level = underbloom.parse_level("\n".join(rows))
    (best,) = underbloom.complete(level, (3, 0, 34, 16), count=1, model="scaffold")
    assert (best.level.picture[level.picture == tiles.ROCK] == tiles.ROCK).all()
    assert best.verdict.winnable and best.changed[:, 18:27].any() and not best.changed[-1, 18:27].all()


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("network", "inputs"), 4000),
        (("repertoires", "0", "counts"), []),
        (("repertoires", "0", "figures"), [[1, 1, "@"]]),
    ],
)
def test_a_model_with_damaged_voices_is_refused(path, value):
    extra = copy.deepcopy(own_model().notes.extra)
    part = extra["across"]["pollen"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(BadInput, match="damaged"):
        generate("scaffold", model=Model(msgspec.structs.replace(own_model().notes, extra=extra), {}))
