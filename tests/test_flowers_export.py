import io
import itertools

import numpy as np
import pytest
import trimesh
from msgspec.structs import replace
from PIL import Image

import underbloom
from benchmarks.meshes import faults, overhang, overlap, thinnest
from game.cli import run
from game.flowers import carving, painting
from game.flowers.labels import Versioned, keyword_of, read_label, with_label
from game.flowers.mesh import to_stl

FLOWER = underbloom.sample_flower(1)
EXTREMES = [
    replace(FLOWER, petals=petals, layers=layers, point=gene, breadth=gene, heart=1 - gene)
    for (petals, layers), gene in itertools.product([(4, 4), (13, 1)], [0.0, 1.0])
]


@pytest.fixture
def coarse(monkeypatch):
    monkeypatch.setattr(carving, "RAYS", 160)


@pytest.mark.parametrize("flower", EXTREMES)
def test_a_solid_is_sound_printable_and_shaped_like_its_painting(flower, coarse):
    solid = trimesh.load_mesh(io.BytesIO(to_stl(flower, 50)), "stl")
    assert faults(solid, flower, 50) == []
    assert overhang(solid) < 45 and thinnest(solid) > 0.025 * 50 and solid.bounds[0, 2] == 0
    assert np.hypot(*solid.vertices.T[:2]).max() == pytest.approx(25)
    assert overlap(solid, flower) > 0.9


def test_a_fold_in_a_solid_is_noticed(coarse):
    vertices, faces, _ = underbloom.sculpt(FLOWER)
    vertices[len(vertices) // 2, :2] *= -1
    assert "crossing faces" in faults(trimesh.Trimesh(vertices, faces), FLOWER)


@pytest.mark.parametrize("petals", [5, 6])
def test_large_paintings_are_made_the_same_without_the_cached_table(petals, monkeypatch):
    flower = replace(FLOWER, petals=petals)
    usual = painting.paint(flower, 201)
    monkeypatch.setattr(painting, "LARGEST_CACHED", 0)
    assert np.array_equal(painting.paint(flower, 201), usual)


def test_the_command_exports_by_suffix_and_refuses_nonsense(tmp_path, capsys, coarse):
    underbloom.save_flower(FLOWER, pressed := tmp_path / "flower.png", 32)

    def export(name, size):
        return run(["flowers", "export", str(pressed), "--size", str(size), "--out", str(tmp_path / name)])

    assert export("big.PNG", 300) == export("solid.ply", 60) == 0
    assert Image.open(tmp_path / "big.PNG").size == (300, 300)
    assert underbloom.load_flower(tmp_path / "big.PNG") == FLOWER
    solid = trimesh.load_mesh(tmp_path / "solid.ply", process=False)
    assert solid.is_volume and np.array_equal(solid.visual.vertex_colors[:, :3], underbloom.sculpt(FLOWER).colours)
    for name, size, why in (
        ("a.png", 8193, "8192"),
        ("a.stl", 5, "millim"),
        ("a.obj", 60, ".stl"),
        ("big.PNG", 9, "exists"),
    ):
        assert export(name, size) == 2 and why in capsys.readouterr().err
    assert not list(tmp_path.glob("a.*"))


def test_a_label_is_found_by_its_keyword(tmp_path):
    picture, path = Image.new("RGB", (2, 2)), tmp_path / "note.png"
    picture.save(path)
    assert keyword_of(path) is None
    path.write_bytes(with_label(picture, "underbloom-note", Versioned(3)))
    assert keyword_of(path) == "underbloom-note" and read_label(path, "underbloom-note", Versioned, 3) == Versioned(3)
    with pytest.raises(underbloom.BadInput, match="is a note, not a flower"):
        underbloom.load_flower(path)
