"""A map of the editor Tiled, in the shape of its JSON form, and the unpacking of a layer's tiles."""

import array
import base64
import zlib
from typing import Annotated, Any
lazy from compression import zstd

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput

MAX_BYTES = 16_000_000
MAX_LAYERS, MAX_TILESETS, MAX_OBJECTS = 1024, 64, 16_384
MAX_CELLS_IN_ALL_LAYERS = 4_194_304
MAX_DEPTH = 32
"""Of groups within groups."""

Gids = NDArray[np.uint32]
"""Tiles as a map numbers them. 0 is none, and the top four bits are flips."""
Size = Annotated[int, msgspec.Meta(ge=0, le=1 << 30)]
Whole = Annotated[int, msgspec.Meta(ge=-(1 << 30), le=1 << 30)]
Pixels = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
Side = Annotated[int, msgspec.Meta(gt=0, le=1 << 30)]


class Property(msgspec.Struct):
    name: str
    type: str = "string"
    value: Any = ""


class Named(msgspec.Struct, kw_only=True, omit_defaults=True):
    name: str = ""
    type: str = ""
    class_: str = msgspec.field(default="", name="class")
    """Tiled 1.9 wrote this for `type`."""
    properties: list[Property] | dict[str, Any] | None = None
    """A table before Tiled 1.2."""

    def get(self, name: str) -> Any:
        if isinstance(self.properties, dict):
            return self.properties.get(name)
        return next((each.value for each in self.properties or () if each.name == name), None)


class Tile(Named):
    id: Size = 0


class Tileset(Named):
    firstgid: Side = 1
    source: str = ""
    objectalignment: str = ""
    tiles: list[Tile] | dict[int, Tile] = []


class Shape(Named):
    """What Tiled calls an object."""

    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: float = 0
    gid: Annotated[int, msgspec.Meta(ge=0, lt=1 << 32)] = 0
    template: str = ""
    polygon: Any = None
    polyline: Any = None


class Chunk(msgspec.Struct):
    x: Whole
    y: Whole
    width: Size
    height: Size
    data: str | list[int]


class Layer(Named):
    width: Size = 0
    height: Size = 0
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    parallaxx: float = 1
    parallaxy: float = 1
    encoding: str = "csv"
    compression: str = ""
    data: str | list[int] | None = None
    chunks: list[Chunk] = []
    objects: list[Shape] = []
    layers: list[Layer] = []

    @property
    def pieces(self) -> list[Chunk]:
        return self.chunks if self.data is None else [Chunk(0, 0, self.width, self.height, self.data)]


class Map(Named):
    width: Size
    height: Size
    tilewidth: Side
    tileheight: Side
    layers: list[Layer]
    orientation: str = "orthogonal"
    infinite: bool = False
    tilesets: list[Tileset] = []


def flattened(layers: list[Layer], group: Layer | None = None, depth: int = 0) -> list[Layer]:
    """From the bottom up, each with what its groups do to it."""
    if depth > MAX_DEPTH:
        raise BadInput(f"its groups nest past the limit of {MAX_DEPTH}")
    found = []
    for layer in layers:
        if group:
            layer.visible &= group.visible
            layer.offsetx, layer.offsety = layer.offsetx + group.offsetx, layer.offsety + group.offsety
            layer.parallaxx, layer.parallaxy = layer.parallaxx * group.parallaxx, layer.parallaxy * group.parallaxy
        found += flattened(layer.layers, layer, depth + 1) if layer.layers else [layer]
    return found


def check_limits(layers: list[Layer], tilesets: list[Tileset]) -> None:
    """By the sizes that they declare, so before anything is unpacked."""
    cells = sum(max(piece.width * piece.height, 256) for layer in layers for piece in layer.pieces)
    for what, count, limit in (
        ("layers", len(layers), MAX_LAYERS),
        ("tilesets", len(tilesets), MAX_TILESETS),
        ("objects", sum(len(layer.objects) for layer in layers), MAX_OBJECTS),
        ("cells in all layers", cells, MAX_CELLS_IN_ALL_LAYERS),
    ):
        if count > limit:
            raise BadInput(f"{count:,} {what} is past the limit of {limit:,}")


def unpack(layer: Layer, piece: Chunk) -> Gids:
    """By row and column."""
    count, data = piece.width * piece.height, piece.data
    try:
        if layer.encoding == "base64" and isinstance(data, str):
            packed = base64.b64decode("".join(data.split()), validate=True)
            gids = np.frombuffer(_inflate(packed, layer.compression, 4 * count + 4), "<u4")
        elif layer.encoding in ("csv", "base64"):
            numbers = msgspec.json.decode(f"[{data}]", type=list[int]) if isinstance(data, str) else data
            gids = np.frombuffer(array.array("I", numbers), np.uint32)
        else:
            raise ValueError(f"the encoding {layer.encoding!r} is neither csv nor base64")
    except OverflowError, msgspec.DecodeError:
        raise BadInput(f"layer {layer.name!r}: its tiles are not all numbers from 0 to 2^32 - 1, with commas") from None
    except (ValueError, zlib.error) as error:
        raise BadInput(f"layer {layer.name!r}: its tiles cannot be unpacked: {error}") from None
    if len(gids) != count:
        found = "more" if len(gids) > count else f"{len(gids):,}"
        raise BadInput(f"layer {layer.name!r}: {piece.width}×{piece.height} is {count:,} tiles, but it holds {found}")
    return gids.reshape(piece.height, piece.width)


def _inflate(packed: bytes, compression: str, most: int) -> bytes:
    """Never makes more than `most` bytes, however many the stream holds."""
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(zlib.MAX_WBITS + 16 * (compression == "gzip"))
        if len(data := stream.decompress(packed, most)) < most and not stream.eof:
            raise ValueError("they are cut short")
        return data
    if compression == "zstd":
        try:
            return zstd.ZstdDecompressor().decompress(packed, most)
        except zstd.ZstdError as error:
            raise ValueError(error) from None
    if compression:
        raise ValueError(f"the compression {compression!r} is none of zlib, gzip and zstd")
    return packed
