"""Dungeon graphs in Graphviz's DOT, labelled as in the Video Game Level Corpus."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

lazy import pyparsing
lazy from pydot.dot_parser import GraphParser

from game.base.errors import BadInput
from game.base.files import read_text

MAX_BYTES, MAX_ROOMS, MAX_NESTING = 64_000, 200, 4
START, PRIZE, IMPASSABLE = "s", "t", "s"
QUOTED = r'"(?:\\.|[^"\\])*"'
NOT_GRAMMAR = re.compile(rf"{QUOTED}|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)

Parsed = Mapping[str, Any]


@dataclass(frozen=True)
class Dungeon:
    """Rooms are numbered in the order of their names, so the order of a file's lines does not matter."""

    marks: tuple[frozenset[str], ...]
    """The words of each room's label."""
    neighbours: tuple[tuple[int, ...], ...]
    """Doors count both ways."""
    start: int
    prizes: frozenset[int]


def read_dungeon(path: Path) -> Dungeon:
    labels: dict[str, str] = {}
    doors: set[tuple[str, str]] = set()
    _gather(
        _parse("\n".join(read_text(path, MAX_BYTES).splitlines()), path), {"node": "", "edge": ""}, labels, doors, path
    )
    numbers = {name: number for number, name in enumerate(sorted(labels))}
    marks = tuple(_words(labels[name]) for name in numbers)
    starts, prizes = ([name for name in numbers if mark in marks[numbers[name]]] for mark in (START, PRIZE))
    if len(starts) != 1:
        those = f"rooms {starts[0]!r} and {starts[1]!r} both have" if starts else "no room has"
        raise BadInput(f'{path}: {those} the label "{START}"; one room must, as the start')
    if not (prizes := [name for name in prizes if name not in starts]):
        raise BadInput(f'{path}: no room, the start apart, has the label "{PRIZE}"; one must, as the prize')
    neighbours: list[set[int]] = [set() for _ in numbers]
    for one, other in doors:
        neighbours[numbers[one]].add(numbers[other])
        neighbours[numbers[other]].add(numbers[one])
    joined = tuple(tuple(sorted(each)) for each in neighbours)
    return Dungeon(marks, joined, numbers[starts[0]], frozenset(numbers[name] for name in prizes))


def _parse(text: str, path: Path) -> Parsed:
    # The parser's time doubles with each level of braces.
    depth = 0
    for brace in re.findall("[{}]", NOT_GRAMMAR.sub("", text)):
        if (depth := depth + (1 if brace == "{" else -1)) > MAX_NESTING:
            raise BadInput(f"{path}: braces are nested deeper than the limit of {MAX_NESTING}")
    try:
        graphs = GraphParser.parser.parse_string(text, parse_all=True)
    except pyparsing.ParseBaseException as error:
        place = f"line {error.lineno}, column {error.column}"
        raise BadInput(f"{path}: {place}: not a graph in DOT, or cut short: found {error.found or 'nothing'}") from None
    if len(graphs) > 1:
        raise BadInput(f"{path}: it holds {len(graphs)} graphs; give each dungeon a file of its own")
    parsed: Parsed = graphs[0].obj_dict
    return parsed


def _gather(
    graph: Parsed, usual: dict[str, str], labels: dict[str, str], doors: set[tuple[str, str]], path: Path
) -> set[str]:
    """Add a graph's rooms and doors, and return the names of its rooms. `usual` holds the default labels."""
    usual, inside = dict(usual), set()

    def rooms(end: str | Parsed) -> set[str]:
        names = {_name(end)} if isinstance(end, str) else _gather(end, usual, labels, doors, path)
        labels.update({name: usual["node"] for name in names if name not in labels})
        if len(labels) > MAX_ROOMS:
            raise BadInput(f"{path}: it has more rooms than the limit of {MAX_ROOMS}")
        inside.update(names)
        return names

    for statement in sorted(_statements(graph), key=lambda each: each["sequence"]):
        label = statement["attributes"].get("label", statement["attributes"].get('"label"'))
        if statement["type"] == "edge":
            ones, others = map(rooms, statement["points"])
            if IMPASSABLE not in _words(usual["edge"] if label is None else label):
                doors.update((one, other) for one in ones for other in others if one != other)
        elif statement["type"] != "node":
            rooms(statement)
        elif statement["name"] in ("node", "edge", "graph"):
            usual |= {} if label is None else {statement["name"]: label}
        else:
            (name,) = rooms(statement["name"])
            labels[name] = labels[name] if label is None else label
    return inside


def _statements(graph: Parsed) -> Iterator[Parsed]:
    return (each for part in ("nodes", "edges", "subgraphs") for same in graph[part].values() for each in same)


def _name(end: str) -> str:
    """Without its quotes or its port."""
    quoted = re.match(QUOTED, end)
    return quoted[0][1:-1] if quoted else end.partition(":")[0]


def _words(label: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", re.sub(r"\\[nlrN]", " ", label)))
