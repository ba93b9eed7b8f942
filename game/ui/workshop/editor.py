"""The editor: a level on the easel, judged as it is drawn, and one key from being played."""

import contextlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pygame

from game.base.errors import BadInput
from game.engine.level import Cell, Level
from game.engine.world import new_world
from game.formats.level_files import LEVEL_SUFFIXES
from game.ui.art.colours import Palette, level_palette
from game.ui.bindings import Input
from game.ui.painting_ahead import paint_level_ahead
from game.ui.widgets.pen import Pen
from game.ui.workshop.aids import Aid
from game.ui.workshop.cursor import Cursor, Stroke
from game.ui.workshop.easel import Easel
from game.ui.workshop.editing import bench
from game.ui.workshop.editing.commands import CLOSE_UP, SHORTCUTS, commands_of
from game.ui.workshop.editing.filing import Filing
from game.ui.workshop.editing.glyphs import draw_ahead
from game.ui.workshop.editing.overlay import Overlay
from game.ui.workshop.editing.palette import CHOICES, Paints
from game.ui.workshop.editing.referee import Referee
from game.ui.workshop.editing.report import Minimap
from game.ui.workshop.editing.trial import Trail, Trial
from game.ui.workshop.errand import sentence
from game.ui.workshop.station import Station
from game.workshop.draft import Draft, blank_level
from game.workshop.dropping_in import world_near
from game.workshop.folio import Folio
from game.workshop.hand import Hand
from game.workshop.sheet import Region, same_tiles
lazy from game.ui.workshop.workshop import Workshop


class Editor(Station):
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.filing, self.referee = Filing(self.app), Referee(self.app)
        self.hand, self.easel = Hand(self.filing.desk), Easel(self.app, CLOSE_UP)
        self.cursor, self.minimap = Cursor(self, self.easel, self._stroke), Minimap(self, self.easel)
        self.glyphs = self.app.painter.submit(draw_ahead)
        self.paints = Paints(self.app, level_palette(self.level, None))
        self.overlay = Overlay(self.easel, self.paints, self.hand)
        self.placing_player = False
        """Whether the next press on the level is where to play from."""
        self._draft: Draft | None = None
        self._pressed: Input = 0
        self._readied: Palette | None = None

    @property
    def turns_tabs(self) -> bool:
        """While keys work the level, those that would change the tab change the tile."""
        return not (self.cursor.active and self.app.controls.pointer is None)

    @property
    def level(self) -> Level:
        return self.hand.draft.level

    @property
    def made(self) -> Level | None:
        """Not the blank level that it begins with."""
        return None if same_tiles(self.level, blank_level()) else self.level

    def take(self, level: Level | Folio | None = None) -> None:
        """Edit this level or draft, or a blank one. Unsaved work is set aside."""
        self.cursor.lift()
        desk = self.filing.desk
        self.filing.replace(partial(desk.resume, level) if isinstance(level, Folio) else partial(desk.take, level))

    def enter(self) -> None:
        self.focus.on, self.cursor.held = self.cursor.name, False

    def retire(self) -> None:
        self.cursor.lift()
        self.referee.stop()
        self.filing.hand_in()

    def interrupt(self) -> None:
        self.retire()
        self.filing.finish()

    def receive(self, path: Path) -> bool:
        if taken := path.suffix.lower() in LEVEL_SUFFIXES:
            self.cursor.lift()
            self.filing.open(path)
        return taken

    def overhear(self, pressed: Input) -> bool:
        self._pressed = pressed
        return False

    def act(self, action: str) -> None:
        action, self._pressed = SHORTCUTS.get(self._pressed, action) if action == "other" else action, 0
        hand, cursor = self.hand, self.cursor
        if action == "back" and (self.placing_player or hand.selection or hand.tool == "Paste"):
            cursor.lift()
            hand.let_go()
            self.placing_player = False
        elif action in ("previous", "next") and not self.turns_tabs:
            hand.take_brush(CHOICES[(CHOICES.index(hand.brush) + (1 if action == "next" else -1)) % len(CHOICES)])
            self.app.audio.play("move")
        elif not self.command(action):
            super().act(action)

    def command(self, name: str) -> bool:
        """What a key and its button both do. Returns whether there is such a command."""
        if name not in (commands := commands_of(self)):
            return False
        self.cursor.lift()
        self.placing_player, before = False, self.level
        with self._refusals():
            commands[name]()
            self.overlay.flash(before, self.level)
        return True

    def play(self, cell: Cell | None = None) -> None:
        world = world_near(self.level, cell, self.hand.draft.state) if cell else new_world(self.level)
        self.retire()
        self.app.push(Trial(self.app, self.level, world, self._come_back))

    def ask(self, aid: Aid) -> None:
        def adopt(level: Level) -> None:
            self.overlay.flash(self.level, level)
            self.hand.draft.adopt(level)

        if aid.needs_region and not self.hand.selection:
            self.hand.take_tool("Select")
            self.app.tell(f"Drag a box round a part of the level, and then choose {aid.label}")
        else:
            self.retire()
            aid.opener(self.workshop, self.level, self.hand.selection, adopt)

    def update(self, dt: float) -> None:
        hand, easel, before = self.hand, self.easel, self.level
        hand.catch_up()
        if self.level is not before:
            self.app.audio.play("place")
        if hand.draft is not self._draft:
            self._draft, hand.selection, self.overlay.trail = hand.draft, None, []
            self.look_at(self.level.start)
            easel.show(None)
        hand.fit()
        self.referee.follow(self.level, dt, hand.busy)
        easel.show(self.level)
        easel.state, easel.patient = hand.draft.state, self.referee.urgent
        self.paints.match(colours := level_palette(self.level, None))
        if easel.settled and self._readied is not colours:  # So that even the first play begins at once.
            self._readied = colours
            self.app.painter.submit(paint_level_ahead, self.level, colours, self.app.screen.size)
        self.overlay.update(dt)
        self.filing.keep_up()

    def draw(self, pen: Pen) -> None:
        bench.draw(self, pen)

    @contextlib.contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.app.refuse(sentence(str(error)))

    def _stroke(self, stroke: Stroke) -> None:
        hand, before = self.hand, self.level
        if self.placing_player:
            if stroke.phase == "up":
                self.placing_player = False
                self.play(stroke.cell)
        elif stroke.phase == "down":
            hand.press(stroke.cell, stroke.erasing)
        elif stroke.phase == "drag":
            hand.drag(stroke.cell)
        else:
            with self._refusals():
                hand.release(complain=True)
            if self.level is not before:
                self.app.audio.play("place")

    def look_at(self, cell: Cell) -> None:
        self.cursor.cell, self.easel.middle = cell, pygame.Vector2(cell)

    def _come_back(self, trail: Trail) -> None:
        """To where the player stopped, which is where something wants changing."""
        self.overlay.trail = trail
        last = pygame.Rect(*trail[-1], 1, 1).clamp(Region(0, 0, self.level.width, self.level.height))
        self.look_at(last.topleft)
        self.focus.on = self.cursor.name
