"""What the editor's keys and buttons do, by name."""

from collections.abc import Callable
from functools import partial

import pygame

from game.ui.bindings import Input
from game.workshop.hand import TOOLS
lazy from game.ui.workshop.editor import Editor

CLOSE_UP = 28
SHORTCUTS: dict[Input, str] = {pygame.KSCAN_1 + number: tool for number, tool in enumerate(TOOLS)}
SHORTCUTS |= dict.fromkeys((pygame.KSCAN_DELETE, pygame.KSCAN_BACKSPACE, "X"), "erase")
SHORTCUTS |= dict.fromkeys((pygame.KSCAN_EQUALS, pygame.KSCAN_KP_PLUS), "closer")
SHORTCUTS |= dict.fromkeys((pygame.KSCAN_MINUS, pygame.KSCAN_KP_MINUS), "farther")
SHORTCUTS |= {pygame.KSCAN_Q: "pick", "L3": "pick", "R3": "tool"}
"""These give way to whatever the player has bound to them."""


def commands_of(editor: Editor) -> dict[str, Callable[[], None]]:
    hand, cell = editor.hand, editor.cursor.cell
    return {
        **{str(tool): partial(hand.take_tool, tool) for tool in TOOLS},
        "tool": hand.next_tool,
        "pick": partial(hand.pick, cell),
        "erase": partial(hand.rub_out, cell),
        "all": hand.select_all,
        "copy": hand.copy,
        "cut": partial(hand.copy, cutting=True),
        "paste": partial(hand.take_tool, "Paste"),
        "undo": partial(hand.step, back=True),
        "redo": partial(hand.step, back=False),
        "closer": partial(_zoom, editor, 1),
        "farther": partial(_zoom, editor, -1),
        "map": partial(_toggle_whole, editor),
        "save": editor.filing.save,
        "dials": editor.play,
        "hint": partial(editor.play, cell),
    }


def _zoom(editor: Editor, way: int) -> None:
    easel, cursor = editor.easel, editor.cursor
    easel.zoom_by(way, cursor.cell if cursor.active or not easel.zoom else (int(easel.middle.x), int(easel.middle.y)))


def _toggle_whole(editor: Editor) -> None:
    editor.easel.zoom = 0 if editor.easel.zoom else CLOSE_UP
    editor.look_at(editor.cursor.cell)
