import json

import numpy as np
import pytest

import underbloom
from game.cli import run
from game.engine import tiles
from game.formats.model_file import Model
from game.generators.corpus import own_levels
from game.generators.wilds.autoencoder.model import own_model
from game.generators.wilds.autoencoder.packing import pack, unpacked
from game.learning import entropy_code
from game.workshop.aids.advisers import offered
from underbloom import BadInput, Draft, generate


@pytest.fixture(scope="module")
def meadow():
    """The shipped model has not seen it."""
    return own_levels()["meadow-02.txt"]


@pytest.fixture(scope="module")
def walled(meadow):
    draft = Draft(meadow)
    for row in range(meadow.height):
        draft.paint("rock", (70, row))
    return draft.level


def test_the_critique_finds_the_window_with_a_wall_in_it(walled):
    worst = underbloom.critique(walled, model="autoencoder").unusual[0]
    assert worst.name == "window" and worst.region.width == 4 and worst.region.holds((70, 0))


def test_denoising_alone_takes_the_wall_away(meadow, walled):
    offer = underbloom.repairs(walled, model="autoencoder")[0]
    assert not underbloom.judge(walled).winnable and offer.label == "Denoised" and offer.verdict.winnable
    assert (offer.level.picture != meadow.picture).sum() < (walled.picture != meadow.picture).sum()


def test_it_is_offered_only_where_it_suits():
    aids = "complete", "continue", "restyle", "morph", "furnish", "repair", "critique"
    assert [aid for aid in aids if "autoencoder" in offered(aid, {})] == ["repair", "critique"]


def test_any_picture_comes_back_exactly():
    picture = np.random.default_rng(0).integers(len(tiles.LETTERS), size=(19, 5), dtype=np.uint8)
    assert np.array_equal(unpacked(own_model(), pack(own_model(), picture)[0]), picture)


def test_a_symbol_costs_its_surprise():
    chances = np.tile(np.float32([0.5, 0.25, 0.25, 0]), (400, 1))
    state = entropy_code.push(1, symbols := np.arange(400) % 2, chances)
    assert abs(state.bit_length() - 600) < 20
    assert entropy_code.pop(state, chances)[1].tolist() == symbols.tolist()


def test_the_command_reports_sizes(meadow, tmp_path, capsys):
    underbloom.save_level(meadow, path := tmp_path / "meadow.txt")
    assert run(["compress", str(path), "--json"]) == 0
    row = json.loads(capsys.readouterr().out)
    assert row["lossy"] < row["lossless"] < row["tiles"] / 5 and 0.85 < row["accuracy"] < 1


def test_ruggedness_roughens_the_ground():
    def changes(ruggedness):
        level = generate("autoencoder", 1, raw=True, ruggedness=ruggedness, retries=0)
        return np.diff(tiles.FLOOR[level.picture]).any(axis=0).sum()

    assert changes(0) * 1.2 < changes(10)


def test_it_learns_another_alphabet_and_a_damaged_model_is_refused():
    pytest.importorskip("torch")
    rows = ["-" * 48] * 11 + ["--o--E--" * 6, "XXXXXX--" * 6, "XXXXXX--" * 6]
    level = underbloom.parse_level("\n".join(rows), legend="smb")
    model = underbloom.train("autoencoder", [level], steps=3, width=16, code=4, batch=16)
    assert generate("autoencoder", model=model, raw=True, length=40, retries=0).width == 40
    with pytest.raises(BadInput, match="damaged"):
        generate("autoencoder", model=Model(model.notes, model.arrays | {"slices": model.arrays["slices"] + 90}))
