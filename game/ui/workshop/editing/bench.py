"""Where everything lies on the editor's page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.ui.art.colours import CREAM, FAINT, GAINED, GOLD, MUTED, ROSE
from game.ui.widgets.pen import Box, Pen, Phrase
from game.ui.workshop.aids import AIDS
from game.ui.workshop.browser import shortened
from game.ui.workshop.editing.drafts import Drafts
from game.ui.workshop.editing.glyphs import STROKES, glyph
from game.ui.workshop.editing.overlay import LAYERS
from game.ui.workshop.editing.report import draw_verdict
from game.ui.workshop.editing.shape import Shape
from game.ui.workshop.widgets import chip, heading, play_button
from game.workshop.hand import TOOLS
lazy from game.ui.workshop.editor import Editor

EASEL = 132, 130, 1008, 464
LEFT, RIGHT, PITCH, TALL = 24, 1148, 36, 32
FOOT = 602
LEVERS_ROOM = 148
TOOL_HELP = {
    "Brush": "Draw freely.",
    "Box": "Drag out a box of one tile.",
    "Fill": "Change a tile, and all like it that join it.",
    "Select": "Drag a box to select it. Drag from inside it to move it.",
}


class Knob(NamedTuple):
    label: str
    help: str
    press: Callable[[], object]
    on: bool | None = None
    dim: bool = False


def draw(editor: Editor, pen: Pen) -> None:
    hand, referee, cursor = editor.hand, editor.referee, editor.cursor
    editor.begin_station(pen, _keys(editor))
    editor.easel.draw(pen, EASEL)
    helps = [
        editor.paints.draw(editor, pen, (24, 66, 1232, 56), hand.brush, hand.take_brush),
        *_draw_tools(editor, pen),
        *_draw_files(editor, pen),
        _draw_title(editor, pen),
        *_draw_foot(editor, pen),
    ]
    referee.hear()
    verdict = referee.verdict if referee.verdict and referee.verdict.reach.shape == editor.level.things.shape else None
    editor.overlay.draw(pen, verdict, cursor.cell if cursor.active else None, editor.placing_player)
    cursor.offer(pen, EASEL)
    draw_verdict(pen, (24, FOOT, 372, 78), verdict, referee.proof)
    if not cursor.active:
        editor.focus.draw_ring(pen, 9)
    said = "Choose where to begin" if editor.placing_player else editor.overlay.remark or "".join(helps)
    if said:
        pen.prompt((said,), EASEL[0] + EASEL[2] / 2, EASEL[1] + EASEL[3] - 30, 15)


def _keys(editor: Editor) -> Phrase:
    playing = "[dials]", "Play", "[hint]", "Play from cursor", "[map]", "Whole" if editor.easel.zoom else "Close up"
    if not editor.turns_tabs:
        doing = "Paint" if editor.hand.tool in TOOLS[:3] else editor.hand.tool
        working = "[accept]", doing, "[erase]", "Erase", "[previous]", "[next]", "Tile", "[undo]", "Undo"
        return *working, *playing, "[back]", "Buttons"
    if editor.cursor.active:
        return "Right button erases, wheel scrolls, Ctrl+wheel zooms", "[undo]", "Undo", *playing
    return "[accept]", "Draw" if editor.focus.on == editor.cursor.name else "Choose", *playing, "[back]", "Leave"


def _knob(editor: Editor, pen: Pen, knob: Knob, box: Box, bare: bool = False) -> str:
    """Returns its help if it has the focus."""

    def press() -> None:
        knob.press()

    colour = FAINT if knob.dim else GOLD if knob.on else CREAM
    icon = glyph(knob.label, colour) if knob.label in STROKES and editor.glyphs.done() else None
    label = "" if bare else knob.label
    return knob.help * chip(editor, pen, label, box, press, on=knob.on, icon=icon, dim=knob.dim, name=knob.label)


def _column(editor: Editor, pen: Pen, knobs: list[Knob], x: float, y: float, width: float) -> list[str]:
    pitch = min(PITCH, (FOOT - 4 - y) / len(knobs))
    tall = pitch - (PITCH - TALL)
    return [_knob(editor, pen, knob, (x, y + pitch * place, width, tall)) for place, knob in enumerate(knobs)]


def _draw_tools(editor: Editor, pen: Pen) -> list[str]:
    def knob(label: str, help: str, on: bool | None = None, dim: bool = False) -> Knob:
        return Knob(label, help, partial(editor.command, label if label in TOOLS else label.lower()), on, dim)

    hand, shown, keyed = editor.hand, editor.overlay.shown, not editor.app.controls.on_pad
    tools = [knob(tool, TOOL_HELP[tool] + f" Key {n}." * keyed, hand.tool == tool) for n, tool in enumerate(TOOLS, 1)]
    clips = [
        knob("Copy", "Copy the selection, for this level or another.", dim=not hand.selection),
        knob("Cut", "Copy the selection, and erase it.", dim=not hand.selection),
        knob("Paste", "Choose where to put the copy.", hand.tool == "Paste", dim=not hand.desk.clip),
    ]
    pairs = [
        knob("Undo", "Undo a stroke.", dim=not hand.draft.can_undo),
        knob("Redo", "Redo a stroke.", dim=not hand.draft.can_redo),
        knob("Farther", "Zoom out.", dim=not editor.easel.zoom),
        knob("Closer", "Zoom in."),
    ]
    layers = [
        Knob(name, help, partial(shown.symmetric_difference_update, {name}), name in shown)
        for name, help in LAYERS.items()
    ]
    helps = _column(editor, pen, tools, LEFT, 130, 100) + _column(editor, pen, clips, LEFT, 286, 100)
    for place, each in enumerate(pairs):
        helps.append(_knob(editor, pen, each, (LEFT + 52 * (place % 2), 406 + PITCH * (place // 2), 48, TALL), True))
    return helps + _column(editor, pen, layers, LEFT, 490, 100)


def _draw_files(editor: Editor, pen: Pen) -> list[str]:
    app, filing, waiting = editor.app, editor.filing, len(editor.filing.desk.drafts)
    files = [
        Knob("New", "A blank level. Unsaved work is kept under Drafts.", editor.take),
        Knob("Open", "A level file or a Tiled map. Unsaved work is kept under Drafts.", filing.browse),
        Knob("Drafts", f"Unsaved levels that are set aside: {waiting}.", lambda: app.push(Drafts(filing))),
        Knob("Save", "Save this level.", filing.save),
        Knob("Save as", "Save it under another name.", filing.save_as),
        Knob("Size, look", "Add or trim tiles at any side, or change the scenery.", partial(_shape, editor)),
    ]
    helps = _column(editor, pen, files, RIGHT, 130, 108)
    if waiting:
        pen.panel((RIGHT + 88, 130 + 2 * PITCH + 12, 8, 8), GOLD, 1, 4)
    heading(pen, "Ask a model", RIGHT + 4, 364)
    selected = editor.hand.selection
    aids = [Knob(aid.label, aid.help, partial(editor.ask, aid), dim=aid.needs_region and not selected) for aid in AIDS]
    return helps + _column(editor, pen, aids, RIGHT, 382, 108)


def _shape(editor: Editor) -> None:
    editor.hand.selection = None
    editor.app.push(Shape(editor.app, editor.hand.draft))


def _draw_title(editor: Editor, pen: Pen) -> str:
    filing, folio, level = editor.filing, editor.filing.desk.folio, editor.level
    lit = editor.focus.offer("title", (1020, 10, 236, 48), filing.retitle)
    pen.text(shortened(folio.name, 26), 1248, 24, 19, GOLD if lit else CREAM, "right", 220)
    state, colour = ("saved", GAINED) if folio.path else ("", MUTED)
    if folio.unsaved:
        state, colour = ("unsaved, and at risk", ROSE) if filing.trouble else ("unsaved", MUTED)
    pen.text(" · ".join(filter(None, (f"{level.width}×{level.height}", state))), 1248, 46, 14, colour, "right", 220)
    return "Give it a title." * lit


def _draw_foot(editor: Editor, pen: Pen) -> list[str]:
    draft, levers = editor.hand.draft, range(1, len(editor.level.levers) + 1)
    room = 736 - (LEVERS_ROOM + 8) * bool(levers)
    lit = editor.minimap.draw(pen, (404, FOOT, room, 78), editor.level, editor.referee.verdict)
    helps = ["The whole level. Press on it, or go left and right, to move the view." * lit]
    if levers:
        heading(pen, "Pull a lever", 1144 - LEVERS_ROOM, FOOT + 8)
    pulled = {lever for lever in levers if draft.state >> lever - 1 & 1}
    for lever in levers:
        help = f"While lever {lever} is pulled here, the terrain that you paint is what pulling it does."
        box = 1140 - LEVERS_ROOM + 38 * ((lever - 1) % 4), FOOT + 20 + 30 * ((lever - 1) // 4), 34, 27
        helps.append(
            _knob(editor, pen, Knob(str(lever), help, partial(draft.pull, *pulled ^ {lever}), lever in pulled), box)
        )
    play_button(editor, pen, (RIGHT, FOOT, 108, 44), editor.play)
    place = partial(_place_player, editor)
    knob = Knob("Play from…", "Choose a place to begin at.", place, editor.placing_player)
    return [*helps, _knob(editor, pen, knob, (RIGHT, FOOT + 48, 108, 30))]


def _place_player(editor: Editor) -> None:
    editor.placing_player = not editor.placing_player
    editor.focus.on, editor.cursor.held = editor.cursor.name, True
