"""The running game: a stack of scenes, and what they share."""

from collections.abc import Callable
from pathlib import Path

import msgspec
import pygame

from game.campaign.garden import Garden
from game.campaign.record import Record
from game.campaign.saves import SaveFile
from game.campaign.scribe import Scribe
from game.engine.world import TICKS_PER_SECOND
from game.flowers.genome import Flower
from game.formats.model_file import Model
from game.ui import events
from game.ui.art.surfaces import scratch
from game.ui.audio import Audio
from game.ui.bindings import Input
from game.ui.camera import ease
from game.ui.controls import Controls
from game.ui.glasshouse import Glasshouse
from game.ui.right_of_way import RightOfWay
from game.ui.settings import Settings
from game.ui.widgets.focus import Focus
from game.ui.widgets.pen import Pen, Phrase
from game.ui.widgets.room import GROWTHS

FADE_SECONDS = 0.22
NOTICE_SECONDS = 4.0
SMALL_WINDOW = 0.7
"""Below this scale, text is as large as it can be whatever the setting."""


class Scene:
    typing = False
    """While set, letter keys go to `type` and not to `act`, and Backspace is the action "erase"."""
    in_play = False
    """While set, prompts show the keys of play, and a gamepad's "back" is Start alone."""
    paint_budget = 0.0012
    """Seconds of each frame for words and flowers not seen before."""
    takes_post = False
    """Whether it opens what is dropped on the window."""
    post_waits = "in the garden"
    """Where what is dropped on a scene above it will be opened."""
    takes_chords = False
    """Whether Ctrl+Z and its kind reach it, as actions."""
    place = ""
    """For the music. Empty leaves it to the scene below."""

    def __init__(self, app: App) -> None:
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

    def overhear(self, pressed: Input) -> bool:
        """Offered each key or button before it means anything. Returns whether it took it."""
        return False

    def open_post(self) -> None:
        """Called each frame while something is in the letterbox."""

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
        self.settings = Settings()
        self.focused, self.hidden = True, False
        self.pen = Pen(screen)
        """The one that drew the last frame."""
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
        self._fade = self._notice_left = self._notice_age = 0.0
        self._notice: Phrase = ()

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def show(self, *scenes: Scene) -> None:
        """Make these the whole stack, fading from what is on screen."""
        if self.scenes and self.scene is not scenes[-1]:
            self.scene.focus.withdraw()
        self.scenes = list(scenes)
        self.fade()
        self.controls.change_scene()

    def fade(self) -> None:
        """From what is on screen to whatever is drawn next."""
        self._fading, self._fade = scratch("fade", self.screen.size), 0
        self._fading.blit(self.screen)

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

    def take_up(self, settings: Settings) -> None:
        self.settings = settings
        self.audio.sound_volume, self.audio.music_volume = settings.sounds / 100, settings.music / 100
        self.controls.bind(settings)

    def adjust(self, **changes: object) -> None:
        self.take_up(msgspec.structs.replace(self.settings, **changes))

    def quit(self) -> None:
        self.running = False

    def tell(self, notice: str | Phrase, seconds: float = NOTICE_SECONDS) -> None:
        self._notice_age = self._notice_age if self._notice_left > 0 else 0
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
            events.handle(self, event)
        if action := self.controls.repeated(dt):
            self.scene.act(action)
        if self.letterbox:
            self.scene.open_post()
        self.scene.age += dt
        self.scene.update(dt)
        self._play_on()
        if not self.hidden:
            self._draw(dt)

    def _draw(self, dt: float) -> None:
        self.pen = pen = self._fresh_pen()
        self.scene.focus.begin(dt)
        self.scene.draw(pen)
        self._fade += dt / FADE_SECONDS
        if self._fading and self._fade < 1 and self._fading.size == self.screen.size:
            self._fading.set_alpha(round(255 * (1 - ease(self._fade))))
            self.screen.blit(self._fading)
        if self._notice_left > 0:
            self._notice_left, self._notice_age = self._notice_left - dt, self._notice_age + dt
            pen.notice(self._notice, ease(4 * min(self._notice_left, self._notice_age)))

    def _fresh_pen(self) -> Pen:
        pen = Pen(self.screen)
        pen.paint_budget, pen.soft, pen.room = self.scene.paint_budget, not self.settings.flashes, self.pen.room
        pen.caps, pen.pointer = self.controls.caps(self.scene.in_play), self.controls.pointer
        growth = GROWTHS[-1] if pen.scale < SMALL_WINDOW else self.settings.text_size / 100
        pen.room.begin(growth, (pen.left, pen.top, pen.right - pen.left, pen.bottom - pen.top))
        return pen

    def close(self) -> None:
        for scene in list(self.scenes):
            scene.interrupt()
        self.glasshouse.grow()
        for thread in (self.grower, self.painter):
            thread.shutdown(cancel_futures=True)
        self.scribe.finish()
        self._saver.shutdown()

    def _play_on(self) -> None:
        if scene := next((scene for scene in reversed(self.scenes) if scene.place), None):
            self.audio.play_on(scene.place, scene.muse)
