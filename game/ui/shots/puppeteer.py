"""Working the real scenes with no display and no save."""

from collections.abc import Callable, Hashable

import pygame

from game.base.seeds import stream
from game.campaign.garden import Garden, new_record
from game.campaign.milestones import MILESTONES
from game.campaign.record import Record
from game.engine.world import TICKS_PER_SECOND, Buttons
from game.flowers.breeding import wild_flower
from game.prover.bot import travel
from game.prover.survey import Survey
from game.prover.vaults.expedition import win_vault
from game.ui.app import App, Scene
from game.ui.controls import PLAY_KEYS
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.playing import Playing

FRAME = 1 / TICKS_PER_SECOND
KEY_OF = {button: scancode for scancode, button in reversed(PLAY_KEYS.items())}


class Puppeteer:
    """Works the game through posted key events, a frame at a time."""

    draws_every = 1
    """While it waits or plays, it may leave frames undrawn. The last of a wait is always drawn."""

    def __init__(self, app: App) -> None:
        self.app = app

    def frame(self) -> None:
        self.app.frame(FRAME)

    def wait(self, seconds: float) -> None:
        """Run frames, letting the other threads finish first so that a picture never depends on their speed."""
        for left in reversed(range(round(seconds / FRAME))):
            for thread in (self.app.grower, self.app.painter):
                thread.submit(int).result()
            self._pass_frame(left)

    def tap(self, scancode: int, then_wait: float = FRAME) -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, scancode=scancode))
        self.wait(then_wait)

    def press(self, widget: Hashable, then_wait: float = FRAME) -> None:
        self.app.scene.focus.on = widget
        self.tap(pygame.KSCAN_RETURN, then_wait)

    def play(self, replay: Buttons) -> None:
        scene, held = self.app.scene, 0
        assert isinstance(scene, Playing)
        scene.on_the_mark = False
        for buttons in [*replay.tolist(), None]:
            for button, scancode in KEY_OF.items():
                if ((buttons or 0) ^ held) & button:
                    pygame.event.post(
                        pygame.Event(pygame.KEYUP if held & button else pygame.KEYDOWN, scancode=scancode)
                    )
            held, tick = buttons or 0, scene.world.tick
            while buttons is not None and scene.world.tick == tick and self.app.scene is scene:
                self._pass_frame(tick)

    def _pass_frame(self, number: int) -> None:
        hidden = self.app.hidden
        self.app.hidden = skipped = hidden or bool(number % self.draws_every)
        self.frame()
        if self.app.hidden == skipped:  # The frame itself may have hidden or shown the window.
            self.app.hidden = hidden

    def way_out(self) -> Buttons:
        scene = self.app.scene
        assert isinstance(scene, Playing)
        if scene.level.vault:
            replay = win_vault(scene.level, scene.world)
        else:
            survey = Survey(scene.level)
            replay = travel(survey, scene.world, survey.to_exit)
        assert replay is not None
        return replay


Shot = Callable[[Puppeteer], None]


def grown_garden(seed: int, flowers: int = 44) -> Record:
    garden = Garden(new_record(seed))
    garden.record.pouch = [wild_flower(stream(seed, "shot", number)) for number in range(flowers)]
    while garden.record.pouch:
        garden.bloom()
    record = garden.record
    record.pollen, record.descents, record.litters, record.lessons = 27, 8, 4, {"jump", "climb", "dials"}
    record.lessons |= {milestone.name for milestone in MILESTONES}
    record.today.number = record.descents
    record.journey.realms = set(range(0, 22, 2))
    record.pinned = min(set(range(80)) - set(garden.herbarium()), default=None)
    return record


def opening(scene: Callable[[App], Scene], seconds: float = 1.2) -> Callable[[Puppeteer], None]:
    def stage(hands: Puppeteer) -> None:
        hands.app.push(scene(hands.app))
        hands.wait(seconds)

    return stage


def then(first: Callable[[Puppeteer], None], *keys: int, seconds: float = 1.0) -> Callable[[Puppeteer], None]:
    def stage(hands: Puppeteer) -> None:
        first(hands)
        for key in keys:
            hands.tap(key, seconds)

    return stage


def staged(record: Record, size: tuple[int, int]) -> App:
    """A game in its garden, drawing off screen."""
    pygame.display.init()
    pygame.event.clear()
    app = App(pygame.Surface(size, depth=32), record)
    app.show(GardenScene(app))
    return app
