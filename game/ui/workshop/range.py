"""The range: hundreds of a generator's levels on one plot, any of them to see and play, and auto-tuning."""

import os
from collections.abc import Sequence
from pathlib import Path

from game.base.errors import BadInput
from game.engine.level import Level
from game.formats.level_files import levels_in
from game.nursery.recipe import Recipe
from game.ui.art.colours import CARD
from game.ui.widgets.pen import Pen
from game.ui.workshop.easel import Easel
from game.ui.workshop.ranging.level_card import draw_level_card
from game.ui.workshop.ranging.plot import Plot
from game.ui.workshop.ranging.plot_view import PlotView
from game.ui.workshop.ranging.surround import draw_surround, prompts
from game.ui.workshop.ranging.tuning_card import draw_tuning_card
from game.ui.workshop.station import Station
from game.workshop.examples import MOST_EXAMPLES
from game.workshop.ranges.axes import Axis
from game.workshop.ranges.metrics import METRICS, Metric
from game.workshop.ranges.points import Point
from game.workshop.ranges.study import Attempt, Study
from game.workshop.ranges.survey import USUAL_AXES, USUAL_COUNT
from game.workshop.ranges.target import Target
from game.workshop.ranges.tuning import BUDGET, FRESH, Tuner
lazy from game.ui.workshop.workshop import Workshop

MOST_JOBS = 4
RECKON_EVERY = 0.25
"""Seconds between looks at the axes and the counts, so that numbers can be read as they change."""


class RangeStation(Station):
    first_focus = "plot"

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.count, self.budget, self.fresh = USUAL_COUNT, BUDGET, FRESH
        self.jobs = min(os.cpu_count() or 1, MOST_JOBS)
        self.metrics = [METRICS[name] for name in USUAL_AXES]
        self.axes: list[Axis | None] = [None, None]
        self.picked: Point | None = None
        self.target: Target | None = None
        self.attempt: Attempt | None = None
        self.inside = 0.0
        """The share of the plotted levels that the target holds."""
        self.study = self._before = Study(self.app.grower, workshop.recipe, 0, 1)
        """`_before` is of the dials as they were before tuning."""
        self.view, self._easel = PlotView(self, self.pick, self.aim), Easel(self.app)
        self.shows_examples, self.shows_others = True, False
        self._sources: list[Path] | None = None
        self._seen, self.plotted, self._reckoned_at = 0, 0, 0.0

    @property
    def level(self) -> Level | None:
        return self.picked.level if self.picked else None

    @property
    def is_tuning(self) -> bool:
        return bool(self.attempt and not self.attempt.errand.done and not self.attempt.tuner.result)

    def enter(self) -> None:
        if not (self.study.count and self.study.is_of(self.workshop.recipe)):
            self.attempt = None
            self.look_at(self.workshop.recipe)

    def retire(self) -> None:
        self._work(False)

    def receive(self, path: Path) -> bool:
        """A folder's levels become the examples."""
        if not path.is_dir():
            return False
        try:
            if len(files := levels_in(path)) > MOST_EXAMPLES:
                raise BadInput(f"{path.name} has {len(files):,} levels, past the limit of {MOST_EXAMPLES:,}")
        except BadInput as error:
            self.app.refuse(str(error))
        else:
            self.keep()
            self._sources, self.shows_examples = files, True
            self.look_at(self.study.recipe, self.study.points)
            self.app.tell(f"The levels in {path.name} are now the examples")
        return True

    def measure(self, axis: int, metric: Metric) -> None:
        if metric == self.metrics[1 - axis]:
            self.metrics.reverse()
            self.axes.reverse()
        elif metric != self.metrics[axis]:
            self.metrics[axis], self.axes[axis] = metric, None
            self.aim(None)

    def pick(self, point: Point) -> None:
        self.app.audio.play("move")
        self.picked = point

    def mark(self) -> None:
        self.view.begin_marking()

    def aim(self, target: Target | None) -> None:
        self.keep()
        self.target, self._reckoned_at = target, 0
        self.focus.on = "tune" if target and not self.app.controls.pointer else self.focus.on

    def tune(self) -> None:
        if self.target:
            tuner = Tuner(self.study.recipe, self.target, (), self.budget, self.fresh, self.jobs)
            self.attempt, self._before = Attempt(self.app.grower, tuner), self.study

    def keep(self) -> None:
        """Leave the dials as they are, and put the tuner away."""
        self._work(False)
        self.attempt = None

    def cancel(self) -> None:
        """Stop the tuner, and put back any dials that it has moved."""
        self.keep()
        if self.study is not self._before:
            self.study, self.workshop.recipe, self.picked = self._before, self._before.recipe, None

    def act(self, action: str) -> None:
        if action == "hint":
            self.mark()
        elif (action == "back" and self.is_tuning and not self.view.held) or (action == "undo" and self.attempt):
            self.cancel()
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        attempt = self.attempt
        if attempt and (result := attempt.tuner.result) and not self.study.is_of(attempt.tuner.best):
            self.app.audio.play("accept" if result.landed else "refuse")
            self.look_at(attempt.tuner.best, result.points)
        self._work(True)
        growing = attempt.points if attempt and self.is_tuning else self.study.points
        seen, self._seen = self._seen, len(growing)
        self.view.twinkle(growing[seen : self._seen])
        self.picked = self.picked or next((point for point in self.study.points if point.level), None)
        if self._easel.level is not self.level:
            self._easel.show(self.level)
        if self.age > self._reckoned_at + RECKON_EVERY or ((self.picked or self.study.examples) and not all(self.axes)):
            self._reckon()

    def draw(self, pen: Pen) -> None:
        self.begin_station(pen, prompts(self))
        pen.panel((24, 112, 740, 568), CARD, 1, 16)
        across, up = self.axes
        examples = self.study.examples if self.shows_examples else []
        plot = Plot((across, up), self.study.points, examples, self._others()) if across and up else None
        self.view.draw(pen, plot, self.picked, self.target)
        draw_surround(self, pen)
        draw_level_card(self, pen, self._easel)
        draw_tuning_card(self, pen)
        if not self.view.held and not (self.focus.on == "plot" and self.app.controls.pointer):
            self.focus.draw_ring(pen, 9)

    def look_at(self, recipe: Recipe, begun: Sequence[Point] = ()) -> None:
        self._work(False)
        if recipe.generator is not self.study.recipe.generator:
            self.axes, self.target, self.attempt, self._sources = [None, None], None, None, None
        self.workshop.recipe = recipe
        self.study = Study(self.app.grower, recipe, self.count, self.jobs, begun, self._sources)
        self.picked, self._seen, self.plotted = None, len(begun), len(begun)

    def _work(self, wanted: bool) -> None:
        """One thing at a time: tuning, then the plot, then other dials."""
        errands = [self.attempt.errand] if self.attempt else []
        errands += [self.study.filling, self.study.roaming]
        first = next((errand for errand in errands if not errand.done), None)
        for errand in errands:
            if errand.fault:
                self.app.refuse(errand.fault)
                errand.fault = ""
            errand.go_on(wanted and errand is first and (errand is not self.study.roaming or self.shows_others))

    def _others(self) -> list[Point]:
        roamed = self.study.at_random if self.shows_others else []
        if not self.attempt:
            return roamed
        return roamed + (self._before.points if self.attempt.tuner.result else self.attempt.points)

    def _reckon(self) -> None:
        study, self._reckoned_at = self.study, self.age
        points, others = list(study.points), study.examples + (study.at_random if self.shows_others else [])
        self.plotted = sum(bool(point.level) for point in points)
        self.inside = self.target.share(points) if self.target else 0
        for number, (metric, axis) in enumerate(zip(self.metrics, self.axes, strict=True)):
            # The examples' counts mean nothing until there is a level to scale them to.
            if (self.picked or (others and metric.kind != "count")) and not (axis and self.view.pen_at):
                self.axes[number] = axis.following(points, others) if axis else Axis.over(metric, points, others)
