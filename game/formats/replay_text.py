"""Replay files: each line is a number of ticks, then the buttons held for them."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from game.base.errors import BadInput
from game.base.files import read_text
from game.engine.world import BUTTONS, RULES, Buttons

SUFFIX = ".replay"
MAX_BYTES = 32_000_000
MAX_TICKS = 20_000_000
RULES_COMMENT = re.compile(r"#\s*rules\s+(\d{1,9})\s*$", re.IGNORECASE)


def read_replay(path: Path) -> Buttons:
    return parse_replay(read_text(path, MAX_BYTES), str(path))


def parse_replay(text: str, name: str = "replay") -> Buttons:
    lines = text.splitlines()
    meanings: dict[str, tuple[int, int]] = {}
    for line in dict.fromkeys(lines):  # A long replay repeats a few hundred lines.
        try:
            meanings[line] = _hold(line)
        except BadInput as error:
            raise BadInput(f"{name}: line {lines.index(line) + 1}: {error}") from None
    holds = np.fromiter(itertools.chain.from_iterable(map(meanings.__getitem__, lines)), np.int64).reshape(-1, 2)
    if holds[:, 0].sum() > MAX_TICKS:
        raise BadInput(f"{name}: it is longer than the limit of {MAX_TICKS:,} ticks")
    return np.repeat(holds[:, 1].astype(np.uint8), holds[:, 0])


def replay_text(replay: Buttons, level_name: str = "") -> str:
    lines = [f"# rules {RULES}"]
    if level_name:
        lines.append(f"# level {' '.join(level_name.split())}")
    for buttons, ticks in itertools.groupby(replay.tolist()):
        lines.append(" ".join([str(len(list(ticks))), *(name for name, bit in BUTTONS.items() if buttons & bit)]))
    return "\n".join(lines) + "\n"


def replay_names(files: Sequence[Path]) -> list[str]:
    """A replay is named after its level, with a number added where two levels share a name."""
    names: dict[str, str] = {}
    for file in files:
        name, number = file.stem, 1
        while name.casefold() in names:
            number += 1
            name = f"{file.stem}-{number}"
        names[name.casefold()] = name
    return list(names.values())


def button_bits(names: list[str]) -> int:
    for name in names:
        if name.lower() not in BUTTONS:
            raise BadInput(f"{name[:40]!r} is not a button; use {' '.join(BUTTONS)}")
    return sum({BUTTONS[name.lower()] for name in names})


def _hold(line: str) -> tuple[int, int]:
    if (rules := RULES_COMMENT.match(line.strip())) and int(rules[1]) > RULES:
        raise BadInput(f"it was played under rules {rules[1]}, and this Underbloom has rules {RULES}; please upgrade")
    words = line.partition("#")[0].split()
    if not words:
        return 0, 0
    if not words[0].isdecimal():
        raise BadInput(f"a line starts with a whole number of ticks, not {words[0][:40]!r}")
    if len(words[0]) > 12:
        raise BadInput(f"it is longer than the limit of {MAX_TICKS:,} ticks")
    return int(words[0]), button_bits(words[1:])
