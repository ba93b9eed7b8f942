import pytest
from msgspec.structs import replace

from game.formats.model_file import Model
from game.nursery.registry import learner_named
from underbloom import BadInput, generate, save_model


@pytest.mark.parametrize(
    ("name", "notes", "lost"),
    [
        ("scaffold", {"styles": ()}, None),
        ("scaffold", {"styles": (9,)}, None),
        ("wfc", {"tiles": (-1,)}, None),
        ("autoencoder", {"settings": {"depth": 3}}, None),
        ("mrf", {}, "across"),
        ("nmf", {}, "across weights"),
        ("shapes", {}, "across 0 chunk styles"),
    ],
)
def test_a_sealed_file_that_makes_no_sense_is_refused_by_name(name, notes, lost, tmp_path):
    own = learner_named(name).own()
    arrays = {key: array for key, array in own.arrays.items() if key != lost}
    save_model(Model(replace(own.notes, **notes), arrays), path := tmp_path / "mine.safetensors")
    with pytest.raises(BadInput, match=r"mine\.safetensors: .*damaged"):
        generate(name, model=path)


def test_a_preset_of_training_is_not_taken_in_silence_for_the_shipped_model():
    with pytest.raises(BadInput, match="train scaffold --preset quick"):
        generate("scaffold", preset="quick")
