"""Flowers as solids, checked by trimesh, and the largest painting. Run with `python -m benchmarks.meshes`."""

import io
import time
import tracemalloc

import numpy as np
import trimesh
from msgspec.structs import replace

from benchmarks.figures import show
from game.base.seeds import stream
from game.flowers.breeding import Breeding, breed, wild_flower
from game.flowers.carving import EYE, carve
from game.flowers.genome import PETALS, Flower
from game.flowers.mesh import USUAL_WIDTH, to_stl
from game.flowers.painting import MARGIN, SIZES, paint
from game.flowers.pressing import to_png

EACH, GENERATIONS = 100, 60


def faults(solid: trimesh.Trimesh, flower: Flower, width: float = USUAL_WIDTH) -> list[str]:
    """trimesh cannot look for crossing faces, so that is ruled out by showing that one point sees each face once.

    Seen from below the base, all the other faces must turn the same way, and their plan must lie within the base's
    outline, once round. A surface like that covers the base exactly once.
    """
    flat = (solid.triangles[..., 2] == 0).all(axis=1)
    eye = EYE * width / 2 / np.abs(carve(flower).places).max()
    plan = (solid.triangles @ (1, 1j, 0)) / (solid.triangles[..., 2] + eye)
    areas = ((plan[:, 1] - plan[:, 0]).conj() * (plan[:, 2] - plan[:, 0])).imag
    spokes = np.take_along_axis(plan[flat], np.abs(plan[flat]).argsort(axis=1), axis=1)[:, 1:]
    once_round = np.isclose(np.abs(np.angle(spokes[:, 0] / spokes[:, 1])).sum(), 2 * np.pi)
    checks = {
        "leaks": solid.is_watertight,
        "winding": solid.is_winding_consistent and solid.volume > 0,
        "pieces or handles": solid.body_count == 1 and solid.euler_number == 2,
        "degenerate faces": solid.nondegenerate_faces().all(),
        "crossing faces": once_round and (areas[flat] < 0).all() and (areas[~flat] > 0).all(),
    }
    return [fault for fault, sound in checks.items() if not sound]


def overhang(solid: trimesh.Trimesh) -> float:
    """Degrees from upright, of the face that leans furthest out, apart from the base."""
    return float(np.degrees(np.arcsin(-solid.face_normals[solid.triangles_center[:, 2] > 0, 2].min())))


def thinnest(solid: trimesh.Trimesh) -> float:
    """The height of the lowest point above the base."""
    return float(solid.vertices[solid.vertices[:, 2] > 0, 2].min())


def overlap(solid: trimesh.Trimesh, flower: Flower, size: int = 400) -> float:
    """Of the solid's shadow and the painting: what both cover over what either does."""
    points = solid.vertices @ (1, 1j, 0)
    points = points[points != 0]
    rays = len(np.flatnonzero(solid.vertices[:, 2] == 0)) - 1
    reach = np.zeros(rays)
    np.maximum.at(reach, np.round(np.angle(points / 1j) / (2 * np.pi) * rays).astype(int) % rays, np.abs(points))
    across = ((np.arange(size) + 0.5) / size * 2 - 1) * reach.max() / MARGIN
    pixels = across - 1j * across[:, None]
    shadow = np.abs(pixels) < np.interp(np.angle(pixels / 1j) / (2 * np.pi) * rays, range(rays), reach, period=rays)
    painted = paint(flower, size)[..., 3] > 127
    return float((shadow & painted).sum() / (shadow | painted).sum())


def solids() -> None:
    rng = stream("benchmark", "meshes")
    wild = bred = [wild_flower(rng) for _ in range(EACH)]
    for _ in range(GENERATIONS):
        bred = [breed(one, bred[place - 1], rng, Breeding(wildness=1)) for place, one in enumerate(bred)]
    rows, unsound = [], []
    for flower in wild + bred:
        began, data = time.process_time(), to_stl(flower)
        took, solid = time.process_time() - began, trimesh.load_mesh(io.BytesIO(data), "stl")
        unsound += [found] if (found := faults(solid, flower)) else []
        figures = thinnest(solid), solid.extents[2], overhang(solid), overlap(solid, flower)
        rows.append((*figures, len(solid.faces), len(data) / 1e6, 1000 * took))
    show(f"unsound solids among {len(rows)}", f"{len(unsound)} {unsound or ''}", "0")
    names = "thinnest, mm", "height, mm", "overhang, degrees", "shared with the painting", "faces", "STL, MB", "ms"
    for name, column in zip(names, np.transpose(rows), strict=True):
        show(
            f"{name}: least, median, most",
            "{:.6g}, {:.6g}, {:.6g}".format(*np.percentile(column, (0, 50, 100)).round(3)),
        )


def largest() -> None:
    for petals in PETALS:
        flower = replace(wild_flower(stream("benchmark", "largest")), petals=petals, layers=4)
        paint(flower, SIZES[1] // 4)
        tracemalloc.start()
        began, data = time.process_time(), to_png(flower, SIZES[1])
        took, peak = time.process_time() - began, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        show(
            f"PNG of {SIZES[1]} pixels, {petals} petals",
            f"{took:.0f} s, {peak / 1e6:.0f} MB; file {len(data) / 1e6:.0f} MB",
        )


if __name__ == "__main__":
    solids()
    largest()
