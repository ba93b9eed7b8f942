"""Keys, bound by scancode so that they sit in the same place on every layout. Menu keys are separate from play."""

import pygame

from game.engine.world import DOWN, JUMP, LEFT, REWIND, RIGHT, UP, USE

PLAY_KEYS = {
    **dict.fromkeys((pygame.KSCAN_LEFT, pygame.KSCAN_A), LEFT),
    **dict.fromkeys((pygame.KSCAN_RIGHT, pygame.KSCAN_D), RIGHT),
    **dict.fromkeys((pygame.KSCAN_UP, pygame.KSCAN_W), UP),
    **dict.fromkeys((pygame.KSCAN_DOWN, pygame.KSCAN_S), DOWN),
    **dict.fromkeys((pygame.KSCAN_SPACE, pygame.KSCAN_Z), JUMP),
    **dict.fromkeys((pygame.KSCAN_E, pygame.KSCAN_X), USE),
    pygame.KSCAN_R: REWIND,
}
MENU_KEYS = {
    **dict.fromkeys((pygame.KSCAN_LEFT, pygame.KSCAN_A), "left"),
    **dict.fromkeys((pygame.KSCAN_RIGHT, pygame.KSCAN_D), "right"),
    **dict.fromkeys((pygame.KSCAN_UP, pygame.KSCAN_W), "up"),
    **dict.fromkeys((pygame.KSCAN_DOWN, pygame.KSCAN_S), "down"),
    **dict.fromkeys((pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_SPACE, pygame.KSCAN_E), "accept"),
    pygame.KSCAN_ESCAPE: "back",
    pygame.KSCAN_TAB: "dials",
    pygame.KSCAN_M: "map",
    pygame.KSCAN_H: "hint",
}
WAYS = ("left", "right", "up", "down")
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.09


class Controls:
    def __init__(self) -> None:
        self._down: set[int] = set()
        self._tapped = 0
        self._repeating: int | None = None
        self._until_repeat = 0.0

    def press(self, scancode: int) -> str:
        """Returns the key's menu action, which for most keys is "other"."""
        self._down.add(scancode)
        self._tapped |= PLAY_KEYS.get(scancode, 0)
        if (action := MENU_KEYS.get(scancode, "other")) in WAYS:
            self._repeating, self._until_repeat = scancode, REPEAT_AFTER
        return action

    def release(self, scancode: int) -> None:
        self._down.discard(scancode)

    def repeated(self, dt: float) -> str | None:
        """The menu action of a direction that is being held, now and then."""
        self._until_repeat -= dt
        if self._repeating is None or self._repeating not in self._down or self._until_repeat > 0:
            return None
        self._until_repeat = REPEAT_EVERY
        return MENU_KEYS[self._repeating]

    def buttons(self) -> int:
        """What is held for one tick. A tap too quick to span a tick still counts."""
        held, self._tapped = self._tapped, 0
        for scancode in self._down:
            held |= PLAY_KEYS.get(scancode, 0)
        return held

    def change_scene(self) -> None:
        """The key that closed a menu must not also jump, nor a run carry on into a menu."""
        self._tapped, self._repeating = 0, None
        self._down = {scancode for scancode in self._down if MENU_KEYS.get(scancode) in WAYS}
