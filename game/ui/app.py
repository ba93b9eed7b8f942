"""The running game: a stack of scenes, and what they share."""

from collections.abc import Callable
from pathlib import Path

import pygame

from game.campaign.garden import Garden
from game.campaign.record import Record
from game.campaign.saves import SaveFile
from game.campaign.scribe import Scribe
from game.engine.world import TICKS_PER_SECOND
from game.flowers.genome import Flower
from game.formats.model_file import Model
from game.ui.art.surfaces import scratch
from game.ui.audio import Audio
from game.ui.camera import ease
from game.ui.controls import Controls
from game.ui.glasshouse import Glasshouse
from game.ui.right_of_way import RightOfWay
from game.ui.widgets.focus import Focus
from game.ui.widgets.pen import Pen, Phrase

FADE_SECONDS = 0.22
FRESH_PAINT_SECONDS = 0.0012
NOTICE_SECONDS = 4.0


class Scene:
    typing = False
    """While set, letter keys go to `type` and not to `act`, and Backspace is the action "erase"."""
    place = ""
    """For the music. Empty leaves it to the scene below."""

    def __init__(self, app: "App") -> None:
        self.app, self.age = app, 0.0
        self.focus = Focus(app.audio)

    @property
    def muse(self) -> Flower | None:
        """The flower whose music plays in this scene's place."""
        return planted.flower if (planted := self.app.garden.planted) else None

    def act(self, action: str) -> None:
        """Respond to a menu key."""
        self.focus.act(action)

    def type(self, text: str) -> None:
        pass

    def update(self, dt: float) -> None:
        pass

    def draw(self, pen: Pen) -> None:
        raise NotImplementedError

    def interrupt(self) -> None:
        """The window has lost focus, or is closing."""


class App:
    def __init__(self, screen: pygame.Surface, record: Record, save_file: SaveFile | None = None) -> None:
        self.screen, self.running = screen, True
        self.pace = 1 / TICKS_PER_SECOND
        """Seconds from frame to frame."""
        self.controls, self.audio = Controls(), Audio()
        self.scenes: list[Scene] = []
        self.right_of_way = RightOfWay()
        # Three threads, so that no picture waits behind a level, and no save behind either.
        self.grower, self.painter, self._saver = map(self.right_of_way.worker, ("grow", "paint", "save"))
        self.open_garden(record, save_file)
        for purpose in ("fade", "still", "other still"):
            scratch(purpose, screen.size)
        self.glasshouse = Glasshouse(self.grower)
        self.letterbox: list[Path] = []
        """Files dropped on the window, which wait here for the garden."""
        self.borrowed: Model | None = None
        """The model named on the command line, for the dials of levels that it grew."""
        self.to_title: Callable[[], None] | None = None
        """The way back to the title, if the game began there."""
        self._fading: pygame.Surface | None = None
        self._fade = self._notice_left = 0.0
        self._notice: Phrase = ()

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def show(self, *scenes: Scene) -> None:
        """Make these the whole stack, fading from what is on screen."""
        self.scenes = list(scenes)
        self._fading, self._fade = scratch("fade", self.screen.size), 0
        self._fading.blit(self.screen)
        self.controls.change_scene()

    def push(self, scene: Scene) -> None:
        self.show(*self.scenes, scene)

    def swap(self, scene: Scene) -> None:
        self.show(*self.scenes[:-1], scene)

    def pop(self) -> None:
        self.show(*self.scenes[:-1])

    def open_garden(self, record: Record, save_file: SaveFile | None) -> None:
        """Take up a save. The scribe of the last one must have finished."""
        self.scribe = Scribe(save_file, self._saver, self.tell)
        self.garden = Garden(record, self.scribe.note)

    def quit(self) -> None:
        self.running = False

    def tell(self, notice: str | Phrase, seconds: float = NOTICE_SECONDS) -> None:
        self._notice, self._notice_left = (notice,) if isinstance(notice, str) else notice, seconds

    def refuse(self, reason: str | Phrase) -> None:
        self.audio.play("refuse")
        self.tell(reason)

    def frame(self, dt: float) -> None:
        with self.right_of_way.frame(self.pace):
            self._frame(dt)
        self.scribe.keep_up()

    def _frame(self, dt: float) -> None:
        for event in pygame.event.get(pump=False):
            self._handle(event)
        if action := self.controls.repeated(dt):
            self.scene.act(action)
        self.scene.age += dt
        self.scene.update(dt)
        self._play_on(dt)
        pen = Pen(self.screen)
        pen.paint_budget = FRESH_PAINT_SECONDS
        self.scene.focus.begin(dt)
        self.scene.draw(pen)
        self._fade += dt / FADE_SECONDS
        if self._fading and self._fade < 1 and self._fading.size == self.screen.size:
            self._fading.set_alpha(round(255 * (1 - ease(self._fade))))
            self.screen.blit(self._fading)
        if self._notice_left > 0:
            self._notice_left -= dt
            pen.prompt(self._notice, 640, pen.top + 150 * ease(self._notice_left * 4) - 40)

    def close(self) -> None:
        for scene in list(self.scenes):
            scene.interrupt()
        self.glasshouse.grow()
        for thread in (self.grower, self.painter):
            thread.shutdown(cancel_futures=True)
        self.scribe.finish()
        self._saver.shutdown()

    def _play_on(self, dt: float) -> None:
        if scene := next((scene for scene in reversed(self.scenes) if scene.place), None):
            self.audio.play_on(scene.place, scene.muse, dt)

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.KEYDOWN:
            self.scene.act(self.controls.press(event.scancode))
        elif event.type == pygame.KEYUP:
            self.controls.release(event.scancode)
        elif event.type == pygame.TEXTINPUT and self.scene.typing:
            self.scene.type(event.text)
        elif event.type == pygame.DROPFILE:
            self.letterbox.append(Path(event.file))
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.scene.interrupt()
        elif event.type == pygame.MOUSEMOTION:
            self.scene.focus.hover(Pen(self.screen).from_pixels(event.pos), dragging=bool(event.buttons[0]))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if not self.scene.focus.click(Pen(self.screen).from_pixels(event.pos)):
                self.scene.act("other")
