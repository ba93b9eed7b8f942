"""The news that a milestone has opened something."""

import math

from game.campaign.milestones import MILESTONES, Milestone
from game.ui.app import App
from game.ui.art.colours import CREAM, GOLD, INK, MUTED, RAISED
from game.ui.camera import ease
from game.ui.scenes.page import Dialog
from game.ui.widgets.pen import Pen

WREATH = 12


class Tidings(Dialog):
    def __init__(self, app: App, milestone: Milestone) -> None:
        super().__init__(app)
        self._milestone = milestone
        self._wreath = [plants[0].flower for plants in app.garden.herbarium().values()][: milestone.species][-WREATH:]
        app.audio.play("milestone")

    def leave(self) -> None:
        if self.age > 0.5:  # The key that closed the last discovery must not close this unread.
            self.app.garden.learn(self._milestone.name)
            super().leave()

    def draw(self, pen: Pen) -> None:
        milestone = self._milestone
        y = self.begin_dialog(pen, milestone.name, 820, 560)
        pen.glow(GOLD, 640, y + 118, 170, 0.25)
        for number, flower in enumerate(self._wreath):
            turn = math.tau * number / len(self._wreath) + 0.1 * self.age
            opened = ease(2.5 * self.age - 0.12 * number)
            pen.flower(flower, 640 + 92 * math.sin(turn), y + 118 - 92 * math.cos(turn), 56, opened)
        pen.text(str(milestone.species), 640, y + 108, 46, GOLD, "centre")
        pen.text("species", 640, y + 144, 17, MUTED, "centre")
        pen.text(milestone.news, 640, y + 270, 20, CREAM, "centre", 760)
        pen.panel((400, y + 328, 480, 4), RAISED, 1, 2)
        for number, each in enumerate(MILESTONES):
            x, reached = 400 + 480 * number / (len(MILESTONES) - 1), each.species <= milestone.species
            pen.panel((x - 19, y + 314, 38, 32), GOLD if reached else RAISED, 1, 16)
            pen.text(str(each.species), x, y + 330, 16, INK if reached else MUTED, "centre")
        following = next((each for each in MILESTONES if each.species > milestone.species), None)
        ahead = (
            f"At {following.species}: {following.name.replace('The', 'the')}"
            if following
            else "Beyond it, all 80 wait to be found"
        )
        pen.text(ahead, 640, y + 372, 17, MUTED, "centre", 760)
        self.menu(pen, [("Go on", self.leave)], 640, y + 402)
