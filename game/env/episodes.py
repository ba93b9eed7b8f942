"""What the single and vector environments share: their options, their spaces and some episodes under way."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, cast

import numpy as np
from gymnasium import spaces

from game.base.errors import BadInput
from game.engine.level import Level
from game.engine.tiles import AIR, Grid
from game.engine.world import EVENTS, RECORD, TICKS_PER_SECOND, World, copy_world, new_world
from game.env import sight, turns
from game.env.choosing import Place, choose_levels
from game.env.packing import DAZED_GUARDIAN, GUARDIAN, PIP, PULLED_LEVER, most_movers, pack
from game.formats.model_file import Model
from game.formats.replay_text import button_bits
from game.generators.contract import Setting
lazy from game.ui.art.plan import INKS, MARKS

ACTIONS = (
    *(
        " ".join(filter(None, (across, upward, jump)))
        for upward in ("", "up", "down")
        for jump in ("", "jump")
        for across in ("", "left", "right")
    ),
    "use",
    "rewind",
)
REWARDS = {"progress": 1.0, "won": 10.0, "hurt": -1.0, "seed": 1.0, "pollen": 0.1}
USUAL_TICKS = 4
RENDER_MODES = ["human", "rgb_array", "ansi"]
SKY, OWN_INKS = (16, 14, 36), {"r": (96, 92, 128), "g": (150, 220, 130), "k": (150, 40, 90)}
EXTRA_MARKS = {
    PIP: ".... .xx. .xx. ....",
    PULLED_LEVER: "ll.. ll.. ..c. cccc",
    GUARDIAN: ".xx. xwwx xxxx x..x",
    DAZED_GUARDIAN: ".... .ii. iwwi iiii",
}


class Episodes:
    def __init__(
        self,
        count: int,
        level: Level | Place | Iterable[Level | Place] | None = None,
        legend: Place | None = None,
        generator: str | None = None,
        dials: Mapping[str, Setting] | None = None,
        preset: str | None = None,
        model: Model | Place | None = None,
        seeds: int | Iterable[int] | None = None,
        observation: str = "tiles",
        actions: Iterable[str] = ACTIONS,
        rewards: Mapping[str, float] = REWARDS,
        ticks_per_step: int = USUAL_TICKS,
    ) -> None:
        if observation not in ("tiles", "pixels"):
            raise BadInput(f"observation: {observation!r} is not one of tiles, pixels")
        self.ticks = whole("ticks_per_step", ticks_per_step, 1, TICKS_PER_SECOND)
        self.actions = () if isinstance(actions, str) else tuple(actions)
        if not self.actions or not all(isinstance(action, str) for action in self.actions):
            raise BadInput("actions: give a list of the buttons to hold, such as ['right', 'right jump']")
        self.buttons = [button_bits(action.split()) for action in self.actions]
        prizes = _prizes(rewards)
        self.levels = choose_levels(level, legend, generator, dials=dials, preset=preset, model=model, seeds=seeds)

        self.ledger = np.zeros((count, turns.FIELDS), np.int64)
        firsts = b"".join(cast(np.void, new_world(each)).tobytes() for each in self.levels)
        self._worlds = np.frombuffer(bytearray(count * RECORD.itemsize) + firsts, RECORD)
        self._state = *pack(self.levels), self._worlds, self.ledger
        self._movers = np.empty((max(map(most_movers, self.levels)), 3), np.int64)
        self._rules = *self._state, prizes, self.ticks, self._movers
        self._view_shape, self._body_shape = (count, sight.ROWS, sight.COLUMNS), (count, len(sight.BODY))
        self.rewards = np.zeros(count)

        self.action_space: spaces.Space[Any] = spaces.Discrete(len(self.actions))
        self.pixels = observation == "pixels"
        if self.pixels:
            self._paints = np.empty((sight.COLUMNS + 1,) * 2, np.uint8), _marks()
            self.observation_space: spaces.Space[Any] = spaces.Box(0, 255, (sight.SIDE, sight.SIDE, 3), np.uint8)
        else:
            view = spaces.Box(0, DAZED_GUARDIAN, self._view_shape[1:], np.uint8)
            self.observation_space = spaces.Dict(tiles=view, body=spaces.Box(-1, 1, self._body_shape[1:]))

    def turn(self) -> Any:
        """Carry out the ledger's orders. Returns new observations, and leaves the rewards in `rewards`."""
        self.views = views = np.empty(self._view_shape, np.uint8)
        bodies = np.empty(self._body_shape, np.float32)
        turns.take_turns(*self._rules, self.rewards, views, bodies)
        if not self.pixels:
            return {"tiles": views, "body": bodies}
        pictures = np.empty((len(views), sight.SIDE, sight.SIDE, 3), np.uint8)
        turns.paint_views(*self._state, self._movers, *self._paints, pictures)
        return pictures

    def order_start(self, number: int, luck: np.random.Generator | None, options: Mapping[str, Any]) -> None:
        """With `luck`, the episode's run of levels starts afresh."""
        if strange := set(options) - {"level"}:
            raise BadInput(f"reset has no option {strange.pop()!r}; it has level")
        row = self.ledger[number]
        if "level" in options:
            row[turns.LEVEL] = whole("level", options["level"], 0, len(self.levels) - 1)
        if luck:
            row[turns.LUCK] = luck.integers(1 << 63)
        row[turns.ORDER] = turns.BEGIN_AGAIN if "level" in options else turns.BEGIN

    def level(self, number: int) -> Level:
        return self.levels[int(self.ledger[number, turns.LEVEL])]

    def world(self, number: int) -> World:
        return copy_world(self._worlds[number])


def whole(name: str, given: Any, low: int, high: int) -> int:
    if not isinstance(given, int | np.integer) or not low <= given <= high:
        raise BadInput(f"{name}: {given!r} is not a whole number from {low:,} to {high:,}")
    return int(given)


def _marks() -> Grid:
    """By tile, row and column, RGBA: the marks of the game's plans, alike in every style, on a dark sky."""
    inks = {ink: (*colour, 255) for ink, colour in (INKS | OWN_INKS).items()} | {".": (*SKY, 0)}
    marks = {AIR: ".... " * sight.MARK} | MARKS | EXTRA_MARKS
    rows = [marks[tile].split() for tile in range(DAZED_GUARDIAN + 1)]
    return np.array([[[inks[ink] for ink in row] for row in mark] for mark in rows], np.uint8)


def _prizes(rewards: Mapping[str, float]) -> turns.Floats:
    places = {"progress": turns.PROGRESS} | {name: bit.bit_length() - 1 for name, bit in EVENTS.items()}
    prizes = np.zeros(len(places))
    for name, prize in rewards.items():
        if name not in places:
            raise BadInput(f"rewards: there is no event {name!r}; choose from {', '.join(places)}")
        if not isinstance(prize, int | float | np.number) or not math.isfinite(prize):
            raise BadInput(f"rewards: {name} is {prize!r}, which is not a number")
        prizes[places[name]] = prize
    return prizes
