"""A flower as one watertight solid for a 3D printer, standing on z = 0, in millimetres."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.flowers.carving import carve
from game.flowers.genome import Flower

WIDTHS = (30, 500)
USUAL_WIDTH = 80

PLY_HEADER = """\
ply
format binary_little_endian 1.0
comment An Underbloom flower, in millimetres
element vertex {}
property float x
property float y
property float z
property uchar red
property uchar green
property uchar blue
element face {}
property list uchar int vertex_indices
end_header
"""


class Mesh(NamedTuple):
    vertices: NDArray[np.float32]
    faces: NDArray[np.int32]
    """Three vertices each, anticlockwise from outside."""
    colours: NDArray[np.uint8]
    """RGB for each vertex."""


def sculpt(flower: Flower, width: float = USUAL_WIDTH) -> Mesh:
    """`width` is that of the circle through the petals' tips."""
    if not WIDTHS[0] <= width <= WIDTHS[1]:
        raise BadInput(f"size: a flower is modelled {WIDTHS[0]} to {WIDTHS[1]} millimetres wide, not {width}")
    rings = carve(flower)
    places = rings.places
    scale = width / 2 / np.abs(places).max()
    points = np.stack([places.real, places.imag, rings.height], axis=-1).reshape(-1, 3)
    poles = [(0, 0, rings.height[0].mean()), (0, 0, 0)]
    colours = np.vstack([rings.colour.reshape(-1, 3), rings.colour[[0, -1], 0]])
    vertices = (scale * np.vstack([points, poles])).astype(np.float32)
    return Mesh(vertices, _stitch(vertices, len(places)), (255 * colours).round().astype(np.uint8))


def to_stl(flower: Flower, width: float = USUAL_WIDTH) -> bytes:
    mesh = sculpt(flower, width)
    corners = mesh.vertices[mesh.faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    facets = _records(normals.astype("<f4"), corners.reshape(-1, 9).astype("<f4"), np.zeros((len(corners), 1), "<u2"))
    return b"An Underbloom flower, in millimetres".ljust(80) + len(corners).to_bytes(4, "little") + facets


def to_ply(flower: Flower, width: float = USUAL_WIDTH) -> bytes:
    """With the petals' colours."""
    vertices, faces, colours = sculpt(flower, width)
    header = PLY_HEADER.format(len(vertices), len(faces)).encode()
    threes = np.full((len(faces), 1), 3, np.uint8)
    return header + _records(vertices.astype("<f4"), colours) + _records(threes, faces.astype("<i4"))


def _stitch(vertices: NDArray[np.float32], rings: int) -> NDArray[np.int32]:
    """Join each ring to the next, and the first and last to the two poles, which are the last vertices."""
    top, bottom = len(vertices) - 2, len(vertices) - 1
    here = np.arange(top, dtype=np.int32).reshape(rings, -1)
    onward = np.roll(here, -1, axis=1)
    a, b, c, d = (part.ravel() for part in (here[:-1], onward[:-1], onward[1:], here[1:]))
    # Each patch is cut along its shorter diagonal, or a petal's steep sides would be serrated.
    short = np.linalg.norm(vertices[a] - vertices[c], axis=1) < np.linalg.norm(vertices[b] - vertices[d], axis=1)
    faces = (
        (np.full_like(here[0], top), onward[0], here[0]),
        (a, b, np.where(short, c, d)),
        (np.where(short, a, b), c, d),
        (np.full_like(here[0], bottom), here[-1], onward[-1]),
    )
    return np.vstack([np.stack(corners, axis=1) for corners in faces])


def _records(*columns: NDArray[np.generic]) -> bytes:
    """The rows of some tables, packed side by side."""
    return np.hstack([np.ascontiguousarray(column).view(np.uint8) for column in columns]).tobytes()
