"""The five aids that propose changes."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.engine.level import STYLES, Level
from game.formats.model_file import Model
from game.generators.contract import Progress
from game.ui.art.colours import CRUMBLES
from game.ui.widgets.pen import Box, Pen
from game.ui.workshop import marks, widgets
from game.ui.workshop.aids.aiming import Aiming
from game.ui.workshop.aids.desk import Adopt, look_at
from game.ui.workshop.aids.proposing import ROW, Proposing
from game.ui.workshop.easel import Easel
from game.workshop.aids.continuing import suggest
from game.workshop.aids.furnishing import furnishings
from game.workshop.aids.proposals import Proposal
from game.workshop.aids.redrawing import complete, morph, restyle
from game.workshop.aids.repairing import repairs
from game.workshop.sheet import Region
lazy from game.ui.workshop.workshop import Workshop

Job = Callable[[Progress], list[Proposal]]
GLIMPSE = 12, 5
"""How many columns and rows a card shows to each side of its middle."""
AS_IT_IS = "Like its surroundings"


def _heard(work: Callable[..., list[Proposal]]) -> Job:
    return lambda progress: work(progress=progress)


class Styled(Proposing):
    """An aid with a choice among the model's styles."""

    unstyled: tuple[str, ...] = (AS_IT_IS,)
    _style = AS_IT_IS

    @property
    def options(self) -> list[str]:
        numbers = self.model.notes.styles if isinstance(self.model, Model) else range(len(STYLES))
        return [*self.unstyled, *(STYLES[number].title() for number in numbers)]

    @property
    def shown(self) -> str:
        """Failing a choice, the first style that the level has none of."""
        shares = dict(zip(STYLES, self.level.style.shares if self.level.style else np.zeros(3), strict=True))
        return (
            self._style
            if self._style in self.options
            else min(self.options[::-1], key=lambda name: shares.get(name.lower(), -1))
        )

    @property
    def style(self) -> str | None:
        return None if self.shown == AS_IT_IS else self.shown.lower()

    def draw_choices(self, pen: Pen, x: float) -> None:
        widgets.chooser(self, pen, "style", self.options, self.shown, (x, ROW, 250, 38), self._choose)

    def _choose(self, style: str) -> None:
        self._style = style
        self.begin_work()


class Completing(Styled):
    title, about = "Complete", "The model fills the selection to suit what lies round it."

    def job(self) -> Job:
        return _heard(partial(complete, self.level, self.region, self.seed, style=self.style, model=self.model))


class Continuing(Styled):
    title, about = "Continue", "What might come next. Nothing that you have drawn is lost."

    def job(self) -> Job:
        return _heard(partial(suggest, self.level, self.selection, self.seed, style=self.style, model=self.model))


class Restyling(Styled):
    title, about = "Restyle", "The same way through the selection, in another style."
    unstyled = ()

    def job(self) -> Job:
        return _heard(partial(restyle, self.level, self.region, self.shown.lower(), self.seed, model=self.model))


class Repairing(Proposing):
    title, about = "Repair", "Ways to put the level right. Tiles marked in gold are new, and hatched ones go."
    framed = False
    if_none = "Nothing needs repair: it can be won, and has no dead ends."

    def job(self) -> Job:
        return _heard(partial(repairs, self.level, self.seed, model=self.model, called_off=self.called_off))


class Morphing(Proposing):
    title, about = "Morph", "The selection, step by step toward another part of the level."
    main, inset = (24, 68, 921, 350), (957, 68, 299, 350)

    def __init__(self, workshop: Workshop, level: Level, region: Region, toward: Region, adopt: Adopt) -> None:
        super().__init__(workshop, level, region, adopt)
        self._toward, self._far = toward, Easel(self.app)
        self._far.show(level)
        self._aim = partial(Aiming, self.app, level, region)

    def job(self) -> Job:
        return _heard(partial(morph, self.level, self.region, self._toward, self.seed, model=self.model))

    def draw_choices(self, pen: Pen, x: float) -> None:
        look_at(self._far, self._toward, self.inset, 1)
        self._far.draw(pen, self.inset)
        marks.outline(pen, self._far, self._toward, CRUMBLES)
        pen.prompt(("Toward this",), self.inset[0] + self.inset[2] / 2, self.inset[1] + 32, 16)
        widgets.chip(
            self,
            pen,
            "Toward another part…",
            (x, ROW, 250, 38),
            lambda: self.app.push(self._aim(self._turn, self._toward)),
        )

    def _turn(self, toward: Region) -> None:
        self._toward = toward
        self.begin_work()


class Furnishing(Proposing):
    title, about = "Furnish", "Pollen and seeds where the placement network expects them, from a little to a lot."
    marked = False
    _busiest = Region(0, 0, 1, 1)

    def job(self) -> Job:
        return _heard(partial(furnishings, self.level, self.selection, self.seed, model=self.model))

    def arrive(self, result: list[Proposal]) -> None:
        super().arrive(result)
        changed = np.argwhere(result[-1].changed)
        if len(changed := changed[:: len(changed) // 200 + 1]):
            row, column = changed[(abs(changed - changed[:, None]) < GLIMPSE[::-1]).all(axis=2).sum(axis=1).argmax()]
            self._busiest = Region(int(column), int(row), 1, 1)

    def aim(self, easel: Easel, region: Region, box: Box, margin: int) -> None:
        """A whole level is folded to fit, and the cards show its busiest part, where grains can be seen."""
        if self.selection:
            look_at(easel, region, box, margin)
        elif box != self.main:
            look_at(easel, self._busiest, box, GLIMPSE[1] + 2)
