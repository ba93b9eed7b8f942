"""Every generator shows its steps and heeds paint between them."""

import numpy as np
import pytest

from game.engine import tiles
from game.nursery.registry import GENERATORS
from game.ui.workshop.canvas import Sitting, paint
from underbloom import BadInput, check, generate, level_text, steps

SMALL = {"tomb": {"width": 40, "height": 24, "levers": 2, "pulls": 0}} | {
    name: {"length": 64} for name in ("cvae", "ngram", "mdmc", "wfc", "mrf", "autoencoder")
}


@pytest.mark.parametrize("name", GENERATORS)
def test_the_steps_end_in_the_level_that_the_seed_grows(name):
    grown = steps(name, 3, **SMALL.get(name, {}))
    assert len({step.level.picture.tobytes() for step in grown}) >= 5 and all(step.caption for step in grown)
    for step in grown:
        assert paint(Sitting(step.level, 0, 6, (0, 0, 4, 4))).picture.size == (24, 24)
        assert len(step.level.lever_cells) == len(step.level.levers)
    assert level_text(grown[-1].level) == level_text(generate(name, 3, **SMALL.get(name, {})))


@pytest.mark.parametrize("name", SMALL)
def test_paint_leaves_the_past_alone_stays_put_and_changes_what_grows_beside_it(name):
    plain = steps(name, 3, **SMALL[name])
    block = np.s_[9:13, 30:35]
    letter, tile = (
        (".", tiles.AIR) if (plain[-2].level.grids[0][block] == tiles.ROCK).mean() > 0.5 else ("#", tiles.ROCK)
    )
    dabs = [(0, column, row, letter) for row in range(9, 13) for column in range(30, 35)]
    painted = steps(name, 3, paint=dabs, **SMALL[name])
    assert np.array_equal(painted[0].level.picture, plain[0].level.picture)
    before, after = (next(step.level for step in each if step.whole).grids[0] for each in (plain, painted))
    assert (after[block] == tile).all()
    elsewhere = before != after
    elsewhere[block] = False
    assert elsewhere.any()
    found = check(painted[-1].level)
    assert found.solvable and not found.dead_ends and painted[-1].level.origin is None


@pytest.mark.parametrize("dials", [{"spire": 1, "length": 56}, {"works": 1, "length": 72, "heading": "both"}])
@pytest.mark.parametrize("name", ["cvae", "ngram", "mdmc"])
def test_the_model_itself_meets_the_paint_in_the_cell_that_was_painted(name, dials):
    last = len(plain := steps(name, 1, **dials)) - 3
    row, column = np.argwhere(plain[last].level.picture != plain[last - 1].level.picture)[0].tolist()
    painted = steps(name, 1, paint=[(0, column, row, "=")], **dials)
    assert painted[last].level.picture[row, column] == painted[last + 1].level.picture[row, column] == tiles.LEDGE


@pytest.mark.parametrize(
    ("dab", "cause"), [((99, 1, 1, "#"), "step 99"), ((0, 64, 1, "#"), "outside"), ((0, 1, 1, "@"), "not one of")]
)
def test_bad_paint_names_its_cause(dab, cause):
    with pytest.raises(BadInput, match=cause):
        steps("ngram", paint=[dab], length=64)
