"""One episode at a time, which can be kept as a replay."""

from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from game.base.errors import BadInput
from game.base.files import refuse_overwrite, write_output
from game.engine.level import Level
from game.engine.world import Buttons, World
from game.env.choosing import Place
from game.env.episodes import Episodes
from game.env.showing import Showing, checked_mode, metadata
from game.env.turns import INFO, ORDER
from game.formats.level_text import level_text
from game.formats.replay_text import replay_text


class UnderbloomEnv(gymnasium.Env[Any, Any]):
    """Its options are those of `Episodes`, and docs/gymnasium.md describes them."""

    metadata = metadata()

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = checked_mode(render_mode)
        self._episodes = episodes = Episodes(1, **options)
        self.metadata, self._showing = metadata(episodes.ticks), Showing(episodes, render_mode)
        self.observation_space, self.action_space = episodes.observation_space, episodes.action_space
        self.levels, self.actions = episodes.levels, episodes.actions
        self._buttons = dict(enumerate(episodes.buttons))
        self._held: bytearray | None = None

    @property
    def level(self) -> Level:
        return self._begun().level(0)

    @property
    def world(self) -> World:
        """A copy of the world as it stands."""
        return self._begun().world(0)

    @property
    def replay(self) -> Buttons:
        """The buttons of each tick of this episode so far."""
        return np.array(self._held or [], np.uint8).repeat(self._episodes.ticks)[: self.world.tick]

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        afresh = seed is not None or self._held is None
        self._episodes.order_start(0, self.np_random if afresh else None, options or {})
        self._held = bytearray()
        return self._turn()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._held is None:
            raise ResetNeeded("call reset() before step()")
        try:
            buttons = self._buttons[action.__index__()]
        except AttributeError, KeyError, TypeError:
            raise BadInput(f"action: {action!r} is not a whole number from 0 to {len(self._buttons) - 1}") from None
        self._held.append(buttons)
        self._episodes.ledger[0, ORDER] = buttons
        seen, info = self._turn()
        return seen, self._episodes.rewards.item(), info["won"] == 1 or info["hearts"] == 0, False, info

    def render(self) -> Any:
        self._begun()
        return self._showing.render(0)

    def close(self) -> None:
        self._showing.close()

    def save_episode(self, path: Place, *, force: bool = False) -> tuple[Path, Path]:
        """Writes PATH.txt and PATH.replay, which are what `underbloom replay` takes, and returns them."""
        stem = str(Path(path)).removesuffix(".replay")
        level_file, replay_file = Path(f"{stem}.txt"), Path(f"{stem}.replay")
        refuse_overwrite(replay_file, force)
        write_output(level_file, level_text(self.level).encode(), force)
        write_output(replay_file, replay_text(self.replay, level_file.name).encode(errors="replace"), force)
        return level_file, replay_file

    def _begun(self) -> Episodes:
        if self._held is None:
            raise ResetNeeded("there is no episode until reset() is called")
        return self._episodes

    def _turn(self) -> tuple[Any, dict[str, Any]]:
        episodes = self._episodes
        seen = episodes.turn()
        if self.render_mode == "human":
            self.render()
        info = dict(zip(INFO, episodes.ledger.tolist()[0], strict=False))
        return seen[0] if episodes.pixels else {"tiles": seen["tiles"][0], "body": seen["body"][0]}, info
