"""The render modes."""

from typing import Any

import numpy as np

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.world import TICKS_PER_SECOND
from game.env.episodes import RENDER_MODES, USUAL_TICKS, Episodes
from game.env.sight import COLUMNS, ROWS
lazy from game.ui.spectator import Spectator

LETTERS = np.array([*tiles.LETTERS, "-", "l", "G", "g"])


def metadata(ticks: int = USUAL_TICKS) -> dict[str, Any]:
    return {"render_modes": RENDER_MODES, "render_fps": TICKS_PER_SECOND / ticks}


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise BadInput(f"render_mode: {mode!r} is not one of {', '.join(RENDER_MODES)}")
    return mode


class Showing:
    def __init__(self, episodes: Episodes, mode: str | None) -> None:
        self._episodes, self._mode = episodes, mode
        self._spectators: dict[int, Spectator] = {}

    def render(self, number: int) -> Any:
        """Text, a picture, or for a human nothing but what the window shows."""
        episodes = self._episodes
        if self._mode is None:
            return None
        if self._mode == "ansi":
            letters = LETTERS[episodes.views[number]]
            letters[ROWS // 2, COLUMNS // 2] = tiles.LETTERS[tiles.START]
            return "".join("".join(row) + "\n" for row in letters)
        if number not in self._spectators:
            self._spectators[number] = Spectator(windowed=self._mode == "human")
        return self._spectators[number].see(episodes.level(number), episodes.world(number))

    def close(self) -> None:
        while self._spectators:
            self._spectators.popitem()[1].close()
