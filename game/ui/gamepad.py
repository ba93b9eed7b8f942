"""Gamepads: their buttons, triggers and left sticks, all as named buttons that are held or not."""

import collections
import contextlib

import pygame
from pygame._sdl2.controller import Controller

from game.ui.art.icons import ARROWS
from game.ui.bindings import PAD, TRIGGERS

EVENTS = (
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)
FULL_TILT = 32767
PULLED = 0.4
ACROSS, UPRIGHT = 0.5, 0.64
"""The share of a tilt that must lie along a way. Up and down need more, so that a run never drops through a ledge."""
LETTING_GO = 0.8
"""What is held stays held down to this share of its threshold, so that it does not chatter."""


class Gamepads:
    def __init__(self) -> None:
        self.dead_zone = 0.0
        self.tilt = pygame.Vector2()
        """Of the stick last moved."""
        self._open: dict[int, Controller] = {}
        self._axes: dict[int, dict[int, float]] = collections.defaultdict(lambda: collections.defaultdict(float))
        self._held: dict[int, set[str]] = collections.defaultdict(set)

    def take(self, event: pygame.Event) -> tuple[list[str], list[str]]:
        """The buttons that one of the EVENTS presses, and those that it lets go."""
        before = self._all_held()
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with contextlib.suppress(pygame.error, IndexError):  # It may be gone again already.
                pad = Controller(event.device_index)
                self._open[pad.as_joystick().get_instance_id()] = pad
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            for known in (self._open, self._axes, self._held):
                known.pop(event.instance_id, None)
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._axes[event.instance_id][event.axis] = event.value / FULL_TILT
            self._read_axes(self._axes[event.instance_id], self._held[event.instance_id])
        elif event.button < len(PAD) and PAD[event.button]:
            _hold(self._held[event.instance_id], PAD[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)
        after = self._all_held()
        return sorted(after - before), sorted(before - after)

    def _all_held(self) -> set[str]:
        return set().union(*self._held.values())

    def _read_axes(self, axes: dict[int, float], held: set[str]) -> None:
        def ease(name: str) -> float:
            return LETTING_GO if name in held else 1

        for axis, name in TRIGGERS.items():
            _hold(held, name, axes[axis] > PULLED * ease(name))
        self.tilt = pygame.Vector2(axes[pygame.CONTROLLER_AXIS_LEFTX], axes[pygame.CONTROLLER_AXIS_LEFTY])
        tilt = self.tilt.length()
        for way, (dx, dy) in ARROWS.items():
            name = f"stick {way}"
            along = self.tilt.dot((dx, dy)) > tilt * (ACROSS if dx else UPRIGHT) * ease(name)
            _hold(held, name, along and tilt > self.dead_zone * ease(name))


def _hold(held: set[str], name: str, down: bool) -> None:
    (held.add if down else held.discard)(name)
