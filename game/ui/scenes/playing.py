"""What the garden and a tomb share: keys in, ticks at 60 a second, and pictures and sounds out."""

from game.engine import world as events
from game.engine.level import Level
from game.engine.tick import step
from game.engine.world import EVENTS, TICKS_PER_SECOND, World
from game.flowers.genome import Flower
from game.ui.app import App, Scene
from game.ui.art.colours import Palette
from game.ui.diorama import Diorama, feet

STOMP_FREEZE = 4
MOST_TICKS_A_FRAME = 5


class Playing(Scene):
    in_play = True

    def __init__(self, app: App, level: Level, world: World, colours: Palette, lantern: Flower | None) -> None:
        super().__init__(app)
        self.level, self.world, self.lantern = level, world, lantern
        self.view = Diorama(level, world, colours, lantern)
        self.on_the_mark = bool(level.style and world.grounded)
        """A race does not begin, or resume, until the player moves."""
        self.held = bytearray()
        """The buttons of each tick that has been played here."""
        self.pressed = 0
        """The buttons that went down in the last frame. In a slow one they may be up again by its end."""
        self._owed, self._frozen, self._was_at = 0.0, 0, feet(world)

    def play(self, dt: float, pulled_back: bool = False) -> int:
        """Run the ticks that are due, and return their events."""
        settings = self.app.settings
        dt *= settings.speed / 100
        self.world.warded = settings.no_damage
        self.view.steady, self.view.soft = not settings.shake, not settings.flashes
        self._owed = min(self._owed + dt * TICKS_PER_SECOND, MOST_TICKS_A_FRAME)
        all_events = self.pressed = 0
        while self._owed >= 1:
            self._owed -= 1
            all_events |= self._tick()
        if self.view.update(dt, self._was_at.lerp(feet(self.world), self._owed), pulled_back):
            self.app.audio.play("step")
        return all_events

    def buttons(self) -> int:
        return self.app.controls.buttons()

    def answer(self, happened: int) -> int:
        """Hears each tick's events before they are shown, and may change them."""
        return happened

    def _tick(self) -> int:
        self._was_at = feet(self.world)
        if self._frozen:
            self._frozen -= 1
            return 0
        buttons = self.buttons()
        self.on_the_mark &= not buttons
        if self.on_the_mark:
            return 0
        self.held.append(buttons)
        self.pressed |= buttons & ~int(self.world.held)
        if happened := step(self.world, self.level.stage, buttons):
            self.view.react(happened := self.answer(happened))
            self._frozen = STOMP_FREEZE if happened & events.STOMPED else 0
            if happened & events.RETURNED:
                self._was_at = feet(self.world)
            for name, event in EVENTS.items():
                if happened & event:
                    self.app.audio.play(name)
            return happened
        return 0
