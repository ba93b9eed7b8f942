"""Tiled's two forms, TMX and JSON. Both are read into, and written from, the tables of the JSON form."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import msgspec

from game.base.errors import BadInput
from game.base.files import read_text
from game.formats.tiled_map import MAX_DEPTH, Map, Tileset

MAX_TILESET_BYTES = 2_000_000
KINDS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
"""Each kind of layer's tag in TMX, and its type in JSON."""
TAGS = {kind: tag for tag, kind in KINDS.items()}
LISTS = {**dict.fromkeys(KINDS, "layers"), "tileset": "tilesets", "tile": "tiles", "object": "objects"}
Table = dict[str, Any]


def parse[Part: (Map, Tileset)](text: str, part: type[Part]) -> Part:
    """A map or a tileset, in whichever form it is."""
    what, text = part.__name__.lower(), text.lstrip()
    if not text:
        raise BadInput("the file is empty")
    try:
        if not text.startswith("<"):
            return msgspec.json.decode(text, type=part, strict=False)
        if "<!ENTITY" in text:
            raise BadInput("it declares XML entities, which Tiled never writes")
        if (root := ElementTree.fromstring(text)).tag != what:
            raise BadInput(f"it is not a Tiled {what}: it holds a <{root.tag}>")
        return msgspec.convert({"layers": [], **_table(root)}, part, strict=False)
    except (ElementTree.ParseError, msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"it is not a Tiled {what}, or it is damaged: {error}") from None


def whole_tileset(entry: Tileset, folder: Path | None) -> Tileset:
    """An embedded tileset as it is, and an external one from its file."""
    if not entry.source:
        return entry
    if folder is None or "\0" in entry.source or not (path := folder / entry.source.replace("\\", "/")).is_file():
        raise BadInput(f"its tileset {entry.source!r} is missing; put that file back, or embed the tileset in Tiled")
    text = read_text(path, MAX_TILESET_BYTES)
    try:
        return msgspec.structs.replace(parse(text, Tileset), firstgid=entry.firstgid)
    except BadInput as error:
        raise BadInput(f"its tileset {entry.source!r}: {error}") from None


def as_json(table: Table) -> bytes:
    """A line for each row of tiles, so that it can be read and compared."""

    def lined(layer: Table) -> Table:
        if "layers" in layer:
            return layer | {"layers": [lined(each) for each in layer["layers"]]}
        return layer | {"data": msgspec.Raw(f"[{_csv(layer['data'])}]")}

    return msgspec.json.encode(lined(table)) + b"\n"


def as_tmx(table: Table) -> bytes:
    ElementTree.indent(root := _element("map", table), " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'.encode()


def _table(element: Element, depth: int = 0) -> Table:
    if depth > MAX_DEPTH + 3:
        raise BadInput(f"its groups nest past the limit of {MAX_DEPTH}")
    table: Table = dict(element.attrib)
    for child in element:
        if child.tag in LISTS:
            table.setdefault(f"<{LISTS[child.tag]}", []).append(
                _table(child, depth + 1) if len(child) else child.attrib
            )
        elif child.tag == "properties":
            table["properties"] = {each.get("name", ""): each.get("value", each.text or "") for each in child}
        elif child.tag in ("polygon", "polyline"):
            table[child.tag] = child.get("points", "")
        elif child.tag == "data":
            table |= child.attrib
            if chunks := child.findall("chunk"):
                table["chunks"] = [chunk.attrib | {"data": _data(chunk)} for chunk in chunks]
            else:
                table["data"] = _data(child)
    # Lists are gathered under names that no attribute can have.
    return {name.removeprefix("<"): value for name, value in table.items()}


def _data(element: Element) -> str:
    """The oldest maps have an element for each tile."""
    return (
        ",".join(tile.get("gid", "0") for tile in element)
        if len(element)
        else (element.text or "").strip().removesuffix(",")
    )


def _element(tag: str, table: Table) -> Element:
    element = Element(tag)
    for name, value in table.items():
        if name == "properties":
            group = SubElement(element, name)
            for each in value:
                entry = SubElement(group, "property", name=each["name"])
                if "\n" in each["value"]:
                    entry.text = each["value"]
                else:
                    entry.set("value", each["value"])
        elif name == "image":
            SubElement(element, name, source=value, width=str(table["imagewidth"]), height=str(table["imageheight"]))
        elif name == "data":
            SubElement(element, name, encoding="csv").text = _csv(value)
        elif isinstance(value, list):
            element.extend(_element(TAGS[each["type"]] if name == "layers" else name[:-1], each) for each in value)
        elif not name.startswith("image") and (name != "type" or tag == "tile"):
            element.set(name, str(int(value) if isinstance(value, bool) else value))
    return element


def _csv(rows: list[list[int]]) -> str:
    return "\n{}\n".format(msgspec.json.encode(rows).decode()[2:-2].replace("],[", ",\n"))
