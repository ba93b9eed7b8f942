"""Staged scenes for screenshots, played through the real scenes with no display and no save."""

import contextlib
import dataclasses
import io
import itertools
from collections.abc import Callable

import pygame

from game.base.seeds import stream
from game.campaign.descents import Expedition, next_order
from game.campaign.garden import Garden, new_record
from game.campaign.record import Record
from game.engine.level import STYLES
from game.engine.world import TICKS_PER_SECOND, USE, Buttons
from game.flowers.breeding import wild_flower
from game.flowers.species import chart
from game.generators.wilds.cvae import CVAE
from game.prover.bot import gather_seeds, travel
from game.prover.survey import Survey
from game.ui.app import App, Scene
from game.ui.controls import PLAY_KEYS
from game.ui.scenes.bench import Bench
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.descent import Descent
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.gate import Gate
from game.ui.scenes.herbarium import Herbarium
from game.ui.scenes.lessons import LESSONS
from game.ui.scenes.playing import Playing
from game.ui.scenes.title import Title

FRAME = 1 / TICKS_PER_SECOND
KEY_OF = {button: scancode for scancode, button in reversed(PLAY_KEYS.items())}


class Puppeteer:
    """Works the game through posted key events, a frame at a time."""

    def __init__(self, app: App) -> None:
        self.app = app

    def frame(self) -> None:
        self.app.frame(FRAME)

    def wait(self, seconds: float) -> None:
        """Run frames, letting the other threads finish first so that a picture never depends on their speed."""
        for _ in range(round(seconds / FRAME)):
            for thread in (self.app.grower, self.app.painter):
                thread.submit(int).result()
            self.frame()

    def tap(self, scancode: int, then_wait: float = FRAME) -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, scancode=scancode))
        self.wait(then_wait)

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
                self.frame()

    def way_out(self) -> Buttons:
        scene = self.app.scene
        assert isinstance(scene, Playing)
        survey = Survey(scene.level)
        replay = travel(survey, scene.world, survey.to_exit)
        assert replay is not None
        return replay


def grown_garden(seed: int, flowers: int = 44) -> Record:
    garden = Garden(new_record(seed))
    garden.record.pouch = [wild_flower(stream(seed, "shot", number)) for number in range(flowers)]
    while garden.record.pouch:
        garden.bloom()
    record = garden.record
    record.pollen, record.descents, record.litters, record.lessons = 27, 8, 4, {"jump", "climb", "dials"}
    record.pinned = min(set(range(80)) - set(garden.herbarium()), default=None)
    return record


def _opening(scene: Callable[[App], Scene], seconds: float = 1.2) -> Callable[[Puppeteer], None]:
    def stage(hands: Puppeteer) -> None:
        hands.app.push(scene(hands.app))
        hands.wait(seconds)

    return stage


def _title(app: App) -> Scene:
    assert isinstance(app.scene, GardenScene)
    return Title(app, app.scene)


def _arrival(app: App) -> Scene:
    app.garden.record.pouch.append(chart().species[app.garden.record.pinned or 0].specimen)
    return Blooming(app, app.garden.bloom())


def _litter(hands: Puppeteer) -> None:
    *_, mother, father = hands.app.garden.record.plants
    hands.app.garden.breed(mother, father)
    hands.wait(1.5)


def _enter_tomb(hands: Puppeteer) -> None:
    app = hands.app
    app.push(Descent(app, Expedition(app.garden, next_order(app.garden).grow())))
    hands.wait(2 * FRAME)


def _tomb(hands: Puppeteer) -> None:
    _enter_tomb(hands)
    route = hands.way_out()
    pulls = [0, *(route & USE).nonzero()[0].tolist(), len(route)]
    start, end = max(itertools.pairwise(pulls), key=lambda leg: leg[1] - leg[0])
    hands.play(route[: (start + end) // 2])


def _lever(hands: Puppeteer) -> None:
    _enter_tomb(hands)
    route = hands.way_out()
    hands.play(route[: (route & USE).argmax()])
    hands.wait(1.2)


def _then(first: Callable[[Puppeteer], None], *keys: int, seconds: float = 1.0) -> Callable[[Puppeteer], None]:
    def stage(hands: Puppeteer) -> None:
        first(hands)
        for key in keys:
            hands.tap(key, seconds)

    return stage


def _homecoming(hands: Puppeteer) -> None:
    _enter_tomb(hands)
    tomb = hands.app.scene
    assert isinstance(tomb, Playing)
    if (errand := gather_seeds(Survey(tomb.level), tomb.world)) is not None:
        hands.play(errand)
    hands.play(hands.way_out())
    hands.wait(2.5)


def _in_the_wilds(share: float, **dials: float) -> Callable[[Puppeteer], None]:
    def stage(hands: Puppeteer) -> None:
        garden = hands.app.garden
        garden.record.descents |= 1
        garden.record.lessons |= {lesson[0] for lesson in LESSONS}
        order = next_order(garden)
        order = dataclasses.replace(order, dials=CVAE.tune(dials)) if dials else order
        hands.app.push(Descent(hands.app, Expedition(garden, order.grow())))
        hands.wait(2 * FRAME)
        route = hands.way_out()
        hands.play(route[: round(share * len(route))])

    return stage


def _garden(hands: Puppeteer) -> None:
    hands.wait(0.5)


SHOTS: dict[str, Callable[[Puppeteer], None]] = {
    "title": _opening(_title),
    "garden": _garden,
    "bench": _opening(lambda app: Bench(app, app.garden.record.plants[-1])),
    "litter": _litter,
    "bloom": _opening(_arrival, 2.2),
    "discovery": _opening(_arrival, 4.4),
    "herbarium": _opening(Herbarium),
    "gate": _opening(Gate),
    "garden-dials": _then(_garden, pygame.KSCAN_TAB),
    "tomb": _tomb,
    "preview": _lever,
    "shift": _then(_lever, pygame.KSCAN_E, seconds=0.3),
    "map": _then(_tomb, pygame.KSCAN_M, pygame.KSCAN_RETURN),
    "hint": _then(_tomb, pygame.KSCAN_H, pygame.KSCAN_H),
    "dials": _then(_tomb, pygame.KSCAN_TAB, pygame.KSCAN_RIGHT, seconds=1.4),
    "pause": _then(_tomb, pygame.KSCAN_ESCAPE),
    "homecoming": _homecoming,
    "wilds": _in_the_wilds(0.15),
    **{style: _in_the_wilds(0.2, **{style: 1}) for style in STYLES},
    "blend": _in_the_wilds(0.2, meadow=0.6, spire=0.4),
    "wilds-map": _then(_in_the_wilds(0.05), pygame.KSCAN_M),
    "wilds-dials": _then(_in_the_wilds(0.02), pygame.KSCAN_TAB, pygame.KSCAN_DOWN, pygame.KSCAN_RIGHT),
}


def staged(record: Record, size: tuple[int, int]) -> App:
    """A game in its garden, drawing off screen."""
    pygame.display.init()
    pygame.event.clear()
    app = App(pygame.Surface(size, depth=32), record)
    app.show(GardenScene(app))
    return app


def take(name: str, seed: int, size: tuple[int, int]) -> bytes:
    """A PNG of one of the SHOTS."""
    with contextlib.closing(staged(grown_garden(seed), size)) as app:
        SHOTS[name](Puppeteer(app))
        pygame.image.save(app.screen, file := io.BytesIO(), "shot.png")
    return file.getvalue()
