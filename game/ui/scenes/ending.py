"""The ending: the player's own flowers take over the ruin. Then the tally, and back to the garden."""

import numpy as np

from game.campaign.garden import Garden
from game.campaign.heart import Heart
from game.campaign.record import Plant
from game.flowers.genome import Flower
from game.flowers.species import chart
from game.generators.heart.ruin import HEART_ROW, MIDDLE, SURFACE
from game.ui.app import App, Scene
from game.ui.art import heartstone
from game.ui.art.colours import CREAM, GOLD, INK, MUTED
from game.ui.awakening import CROWNED, KEYS_AT, MORNING, RISES, SURFACES, WAKES, Awakening
from game.ui.camera import ease
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

LINES = (
    (0.6, 4.8, "Under everything, something had been waiting."),
    (6.6, 10.6, "It did not need a key. It needed a gardener."),
    (12.4, 16.6, "Every seed that you carried up the stairs,"),
    (17.2, 21.4, "every bud that you chose over five others,"),
    (22.0, 26.0, "the ruin remembered."),
    (28.6, 33.2, "And for the first time in an age, it was morning."),
)
"""When each comes and goes."""
MOST_FLOWERS, NAMED, NAME_SECONDS = 120, 14, 3.2
TALLY = MORNING


def cast(garden: Garden) -> list[Plant]:
    """The flowers on show: one of each species and then the newest, since thousands could never be told apart."""
    firsts = [plants[0] for plants in garden.herbarium().values()]
    return list({plant.number: plant for plant in (*firsts, *garden.record.plants[::-1])}.values())[:MOST_FLOWERS]


class Ending(Scene):
    place = "ending"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._keys, self._cast = Heart(app.garden).keys, cast(app.garden)
        self._picture = Awakening([key.flower for key in self._keys], [plant.flower for plant in self._cast])
        self._named = self._choose_names()
        self._offered_until = 0.0
        app.painter.submit(self._picture.paint_ahead, app.screen.size)

    @property
    def muse(self) -> Flower:
        return self._keys[-1].flower

    def act(self, action: str) -> None:
        """Skipping takes two presses, so that a jump left over from the last chamber cannot do it."""
        if self.age >= TALLY:
            super().act(action)
            if action == "back":
                self.app.pop()
        elif action in ("accept", "back", "other") and self.age < self._offered_until:
            self.age = TALLY
            self.app.swap(self)
        elif action and self.age > 1:
            self._offered_until = self.age + 3

    def update(self, dt: float) -> None:
        now, audio = self.age, self.app.audio
        self._picture.update(dt, now)
        cues = [(at, "seed") for at in KEYS_AT] + [(WAKES, "milestone"), (CROWNED - 0.8, "ending")]
        cues += [(WAKES + beat * heartstone.BEAT_SECONDS, "heartbeat") for beat in range(6)]
        cues += [(self._picture.blossoms.opens_at[site], "pollen") for site in self._named]
        for at, sound in cues:
            if now - dt < at <= now:
                audio.play(sound)

    def draw(self, pen: Pen) -> None:
        now, blossoms = self.age, self._picture.blossoms
        self._picture.draw(pen.screen, now, pen.soft)
        for key, at, (across, down) in zip(self._keys, KEYS_AT, heartstone.SOCKETS, strict=True):
            self._name(pen, key.name, MIDDLE + 3.3 * across, HEART_ROW + (down if across else 3.9), now - at - 0.3)
        for site in self._named:
            name, above = self._cast[blossoms.kinds[site]].name, blossoms.y[site] - blossoms.sizes[site] / 2 - 0.4
            self._name(pen, name, blossoms.x[site], above, now - blossoms.opens_at[site] - 0.3)
        for start, end, line in LINES:
            if (shown := ease(min(now - start, end - now) / 0.6)) > 0:
                pen.prompt((line,), 640, pen.top - 40 + 94 * shown, 26)
        if now >= TALLY:
            self._draw_tally(pen, now - TALLY)
        elif now < self._offered_until:
            pen.prompt(("[accept]", "Skip"), pen.right, pen.top + 30, 15)

    def _choose_names(self) -> list[int]:
        """Sites for names: different flowers, by turns to left and right of the stems, evenly through the climb."""
        blossoms = self._picture.blossoms
        aside, named = blossoms.x - MIDDLE, list[int]()
        for number, moment in enumerate(np.linspace(RISES + 1, SURFACES - 3, min(NAMED, len(self._cast)))):
            fault = np.abs(blossoms.opens_at - moment) + 0.15 * np.abs(aside - 8 * (-1) ** number) - blossoms.sizes
            fault[np.isin(blossoms.kinds, blossoms.kinds[named]) | (blossoms.y < SURFACE) | (abs(aside) > 13)] = np.inf
            named.append(int(fault.argmin()))
        return named

    def _name(self, pen: Pen, name: str, column: float, row: float, age: float) -> None:
        if (shown := ease(min(age, NAME_SECONDS - age) / 0.25)) > 0:
            x, y = pen.from_pixels(self._picture.camera.to_screen(column, row))
            width = min(pen.measure(name, 18), 200) + 24
            wide = max(4 * round(width * shown / 4), 4)
            pen.panel((x - wide / 2, y - 15, wide, 30), CREAM, 0.95, 15)
            if shown > 0.9:
                pen.text(name, x, y, 18, INK, "centre", 200)

    def _draw_tally(self, pen: Pen, age: float) -> None:
        garden, top = self.app.garden, pen.top + 22 - 230 * (1 - ease(age / 0.7))
        record, found, places = garden.record, garden.species_earned(), len(chart().species)
        pen.panel((310, top, 660, 156), INK, 0.8, 26)
        pen.text("The ruin is in flower", 640, top + 40, 36, CREAM, "centre", 620)
        counts = {"species": found, "flowers": len(record.plants), "litters": record.litters}
        for number, (what, count) in enumerate((counts | {"descents": record.descents}).items()):
            x, counted = 415 + 150 * number, round(count * round(12 * ease(age - 0.5 - 0.25 * number)) / 12)
            pen.text(f"{counted:,}", x, top + 94, 34, GOLD, "centre", 140)
            pen.text(what.removesuffix("s") if count == 1 and number else what, x, top + 128, 17, MUTED, "centre", 140)
        bottom, left = pen.bottom + 120 * (1 - ease(age / 0.7 - 1)), places - found
        onward = f"{left} species {'is' if left == 1 else 'are'} still out there" if left else "Thank you for playing"
        pen.panel((310, bottom - 78, 660, 64), INK, 0.85, 22)
        pen.text(onward, 336, bottom - 46, 20, CREAM, widest=350)
        button(self, pen, "Keep gardening", (706, bottom - 68, 252, 44), self.app.pop)
