"""Flowers and postcards on their way to the exports folder."""

from collections.abc import Callable
from functools import partial

from game.base.errors import BadInput
from game.campaign.post import export
from game.campaign.postcards import postcard_of
from game.campaign.record import Plant
from game.flowers.mesh import to_stl
from game.flowers.pressing import to_png
from game.ui.app import App
from game.ui.art import tokens
from game.ui.art.colours import CREAM, MUTED
from game.ui.postcard_picture import paint_postcard
from game.ui.scenes.choosing import Choices, Errands
from game.ui.scenes.page import Dialog
from game.ui.widgets.pen import Pen

SIZES = {"Small": 256, "Large": 1024, "Poster": 4096}


class Sending(Dialog):
    def __init__(self, app: App, name: str, suffix: str, make: Callable[[], bytes]) -> None:
        super().__init__(app)
        self._work = app.painter.submit(lambda: export(name, suffix, make()))
        self._lines = "Wrapping it up…", "", ""

    def update(self, dt: float) -> None:
        if self._work.done() and not self._lines[1]:
            try:
                path = self._work.result()
                self._lines = "Ready to send", path.name, f"is in {path.parent}"
                self.app.audio.play("gift")
            except BadInput as error:
                self._lines = "It could not be written", str(error).rpartition(": ")[2], "Your garden is unharmed"
                self.app.audio.play("refuse")

    def draw(self, pen: Pen) -> None:
        y = self.begin_dialog(pen, self._lines[0], 780, 370)
        pen.icon(tokens.envelope(), 640, y + 44, 120)
        pen.text(self._lines[1], 640, y + 120, 22, CREAM, "centre", 720)
        pen.text(self._lines[2], 640, y + 156, 17, MUTED, "centre", 720)
        self.menu(pen, [("Close", self.leave)], 640, y + 200)


def send_flower(app: App, plant: Plant) -> None:
    def send(suffix: str, make: Callable[[], bytes]) -> None:
        app.push(Sending(app, f"flower {plant.name}", suffix, make))

    choices: Choices = [
        (f"{word}: {size} pixels", partial(send, ".png", partial(to_png, plant.flower, size, {"name": plant.name})))
        for word, size in SIZES.items()
    ]
    choices.append(("A model to print in 3D", partial(send, ".stl", partial(to_stl, plant.flower))))
    app.push(Errands(app, f"Export {plant.name}", choices))


def send_postcard(app: App) -> None:
    app.push(Sending(app, "postcard", ".png", partial(paint_postcard, postcard_of(app.garden))))
