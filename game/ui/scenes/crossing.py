"""Crossing a chamber of the Heart. Nothing is at stake: out of hearts, one simply begins again."""

from collections.abc import Callable

from game.campaign.heart import Heart
from game.campaign.record import Plant
from game.engine.world import new_world
from game.flowers.genome import Flower
from game.ui.app import App
from game.ui.art.colours import palette
from game.ui.blossoms import Blossoms, Bower
from game.ui.scenes.delve import Delve

LUSHNESS = 0.75


class Crossing(Delve):
    def __init__(self, app: App, plant: Plant, crossed: Callable[[], None]) -> None:
        self._plant, self._crossed = plant, crossed
        level, colours = Heart(app.garden).grow(plant.flower).level, palette("heart")
        super().__init__(app, level, new_world(level), plant.flower, set(), colours=colours)
        self.place = "heart"
        self.view.landscape = bower = Bower(level.grids[0], colours)
        bower.blossoms = Blossoms(level.grids[0], [plant.flower], LUSHNESS)

    @property
    def muse(self) -> Flower:
        return self._plant.flower

    def act(self, action: str) -> None:
        if action == "dials":
            self.app.refuse(f"Here, only {self._plant.name} sets the dials")
        else:
            super().act(action)

    def made_progress(self, hinted: bool = False) -> None:
        if self.world.won and self._plant not in (heart := Heart(self.app.garden)).keys:
            heart.cross(self._plant, self.world)

    def finish(self) -> None:
        if self.world.won:
            self.made_progress()
            self._crossed()
        else:
            self.app.swap(Crossing(self.app, self._plant, self._crossed))
            self.app.tell("The Heart is patient. Try again")

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        below = self.app.scenes[: self.app.scenes.index(self)]
        return "Choose another flower", lambda: self.app.show(*below)
