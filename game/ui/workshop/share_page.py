"""Where everything lies on the Share tab."""

from functools import partial

from game.ui.art import tokens
from game.ui.art.colours import CARD, FAINT, GOLD, INK, MUTED
from game.ui.widgets.pen import Pen
from game.ui.workshop.browser import shortened
from game.ui.workshop.errand import sentence
from game.ui.workshop.widgets import chip, chooser, heading, play_button
lazy from game.ui.workshop.share import Share

FORMS = {"Text": ".txt", "Picture": ".png", "Tiled TMX": ".tmx", "Tiled JSON": ".json"}
TOP = 492
"""Of the three cards."""
SOURCES = {
    "Dials": "From the Dials",
    "Range": "From the Range",
    "Editor": "From the Editor",
    "Teach": "From your model",
    "Share": "From a friend",
}


def draw_share(share: Share, pen: Pen) -> None:
    playing = ("[dials]", "Play") if share.level else ()
    chords = () if share.app.controls.on_pad else ("[copy]", "Copy", "[paste]", "Paste")
    share.begin_station(pen, ("[accept]", "Choose", *playing, *chords, "[back]", "Leave"))
    for x, width, title in ((24, 540, "Its code"), (576, 360, "Save a copy"), (948, 308, "From a friend")):
        pen.panel((x, TOP, width, 680 - TOP), CARD, 1, 13)
        heading(pen, title, x + 18, TOP + 22)
    _draw_code(share, pen)
    for number, (label, suffix) in enumerate(FORMS.items()):
        box = 592 + 168 * (number % 2), TOP + 42 + 46 * (number // 2), 160, 38
        chip(share, pen, label, box, partial(share.save, suffix), dim=not share.level)
    chip(
        share,
        pen,
        f"Folder: {shortened(str(share.folder), 34)}",
        (592, TOP + 134, 328, 38),
        share.choose_folder,
        name="folder",
    )
    ways = {"Type a code": share.ask, "Paste a code or level": share.paste, "Open a file": share.browse}
    for number, (label, press) in enumerate(ways.items()):
        chip(share, pen, label, (964, TOP + 42 + 46 * number, 276, 38), press)
    _draw_level(share, pen)
    share.focus.draw_ring(pen, 9)


def _draw_level(share: Share, pen: Pen) -> None:
    share.easel.draw(pen, (24, 116, 1232, TOP - 128))
    if not (level := share.level):
        pen.icon(tokens.envelope(), 640, 270, 150)
        pen.text("Type a friend’s code, or drop their level on this window.", 640, 370, 20, MUTED, "centre")
        return
    pen.text(title := shortened(share.name, 30), 28, 88, 21, widest=300)
    grown = f" · {level.origin.generator} · seed {level.origin.seed}" if level.origin else ""
    x = 48 + min(pen.measure(title, 21), 300)
    pen.text(shortened(f"{level.width}×{level.height} tiles{grown}", 60), x, 89, 15, MUTED, widest=770 - x)
    if note := share.warning or "; ".join(level.guesses):
        pen.prompt((shortened(sentence(note), 140),), 640, TOP - 36, 16)
    tabs = {SOURCES[tab]: tab for tab in share.sources}
    shown, box = SOURCES.get(share.source, ""), (788, 70, 220, 38)
    chooser(share, pen, "source", list(tabs), shown, box, lambda label: share.turn_to(tabs[label]))
    chip(share, pen, "Edit", (1016, 70, 116, 38), partial(share.workshop.edit, level))
    play_button(share, pen, (1140, 70, 116, 38), partial(share.workshop.play, level))


def _draw_code(share: Share, pen: Pen) -> None:
    pen.panel((40, TOP + 42, 508, 54), INK, 1, 9)
    sure = share.code and not share.checking
    words = "…" if share.checking else str(share.code or "No code")
    pen.text(words, 294, TOP + 69, 30, GOLD if sure else FAINT, "centre", 484)
    pen.text(share.remark[0], 294, TOP + 115, 15, share.remark[1], "centre", 508)
    chip(share, pen, "Copy the code", (40, TOP + 134, 250, 38), share.copy, dim=not sure)
    chip(share, pen, "Turn its dials", (298, TOP + 134, 250, 38), share.tune, dim=not share.code)
