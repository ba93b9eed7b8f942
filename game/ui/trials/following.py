"""The role model's trial: the Sprout's ghost runs just ahead of the player, again and again."""

import math

from game.campaign.trials.puzzle import BRAMBLES
from game.campaign.trials.role_model import Course, RoleModel
from game.engine.tiles import POLLEN, THORNS
from game.engine.world import TICKS_PER_SECOND, is_taken
from game.ui.art.colours import CARD, GAINED, GOLD, MUTED, RAISED
from game.ui.art.sketch import Point
from game.ui.art.sprout import draw_sprout
from game.ui.art.surfaces import rounded
from game.ui.trials import trinkets
from game.ui.trials.leafing import Leafing
from game.ui.trials.show import STATURE, TRAY, TRAY_HEIGHT
from game.ui.widgets.pen import Pen

LEAD, REST = 8, 0.6
"""How many tiles it runs ahead, and the seconds that it then waits before showing them again."""
TRAIL_TICKS, DOT_TICKS = 70, 3
PACES = "Strolling", "Skipping", "Bounding", "Flying"


class Following(Leafing[RoleModel]):
    @property
    def course(self) -> Course:
        assert isinstance(self.trial.growth, Course)
        return self.trial.growth

    @property
    def words(self) -> str:
        return "Now a harder one!" if self.trial.crossings else "Do as my ghost does!"

    def bubble(self, pen: Pen) -> Point:
        """Against the bank, where it hides no dew."""
        return self.spot(pen, self.feet.x + 2, self.feet.y + 1.6)

    def changed(self) -> None:
        super().changed()
        self._tick = self._since = self._rested = 0.0
        self.lay(self.course.leaves, len(self.course.leaves) + 1)

    def update(self, dt: float) -> None:
        super().update(dt)
        ghost, hero = self.course.ghost, self.view.at
        if not self.settled:
            return
        x, y = ghost[int(self._tick)]
        if self._tick < len(ghost) - 1 and (x < hero.x + LEAD or y % 1):
            self._tick, self._rested = min(self._tick + dt * TICKS_PER_SECOND, len(ghost) - 1), 0
        else:
            self._rested += dt
        if self._rested > REST:
            footed = (tick for tick, (_, y) in enumerate(ghost) if not y % 1)
            self._tick = self._since = min(footed, key=lambda tick: math.dist(ghost[tick], hero))
            self._rested = 0

    def draw_growth(self, pen: Pen) -> None:
        level, ghost, camera, now = self.course.level, self.course.ghost, self.view.camera, self.view.now
        self.draw_leaves(pen)
        for row, column in zip(*(level.grids[0][:BRAMBLES] == THORNS).nonzero(), strict=True):
            trinkets.burr().stamp(
                pen.screen,
                *camera.to_screen(column + 0.5, row + 0.5 + 0.05 * math.sin(2 * now + column)),
                1.05 * camera.tile,
            )
        for column, row in (cell for cell in level.cells(POLLEN) if not is_taken(self.trial.world, level, cell)):
            x, y = self.spot(pen, column + 0.5, row + 0.5 + 0.06 * math.sin(2.6 * now + column))
            pen.glow(trinkets.DEW, x, y, 44, 0.4)
            pen.icon(trinkets.dewdrop(), x, y, 27)
        if not self.settled or self.trial.solved:
            return
        tick, size = int(self._tick), pen.pixels(5)
        first, last = (0, len(ghost)) if self.trial.hinted else (max(tick - TRAIL_TICKS, int(self._since)), tick)
        for x, y in ghost[first - first % DOT_TICKS : last : DOT_TICKS]:
            pen.screen.blit(rounded((size, size), size, GAINED, 0.6), camera.to_screen(x - 0.08, y - 0.5))
        draw_sprout(pen.screen, *camera.to_screen(*ghost[tick]), 0.85 * STATURE * camera.tile, now, ghostly=True)

    def draw_tray(self, pen: Pen) -> None:
        for run, course in enumerate(self.puzzle.courses):
            left, here, drops = 392 + 252 * run, run == self.trial.settings[0], len(course.level.cells(POLLEN))
            gathered = drops - self.trial.dew_left if here else drops * (run < self.trial.crossings)
            pen.panel((left, TRAY, 244, TRAY_HEIGHT), RAISED if here else CARD, 0.9, 14)
            pace = f"{('Your pace', 'Then')[run]}: {PACES[self.puzzle.depth + run].lower()}"
            pen.text(pace, left + 122, TRAY + 28, 19, GOLD if here else MUTED, "centre", 224)
            for drop in range(drops):
                icon = trinkets.dewdrop() if drop < gathered else trinkets.dry_drop()
                pen.icon(icon, left + 122 + 29 * (drop - (drops - 1) / 2), TRAY + 68, 28)
