"""The critique's page: the level with its findings, a list of them, and the difficulty along the route."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.engine.level import Level
from game.generators.contract import Progress
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, CRUMBLES, GOLD, INK, LILAC, MUTED, RAISED, ROSE
from game.ui.widgets.pen import Pen
from game.ui.workshop import marks, widgets
from game.ui.workshop.aids.desk import Desk, look_at, show_verdict
from game.ui.workshop.aids.strain_chart import CHART, StrainChart
from game.ui.workshop.easel import Easel
from game.workshop.aids.critique import Critique, Finding, critique
lazy from game.ui.workshop.workshop import Workshop

EASEL = 24, 68, 900, 470
LEFT, WIDTH, ROWS, PITCH = 936, 320, 10, 38
KINDS = {
    "Patterns": (CRUMBLES, "None of the ten design patterns is here."),
    "Unusual": (LILAC, "Every tile is one that the examples might have."),
    "Hard": (ROSE, "No stretch of the route stands out as hard."),
}
MOST_MARKED = 60
WARMEST = 130
"""Any more would hide the tile that is meant."""
SPARK = icons.spark(GOLD).outlined(INK, 0.08)


class Reading(Desk[Critique]):
    title, about = "Critique", "The patterns in your level, what is unusual, and where it is hard."

    def __init__(self, workshop: Workshop, level: Level) -> None:
        super().__init__(workshop, level)
        self.kind, self._chart = "Patterns", StrainChart()
        self._whole, self._close = Easel(self.app), Easel(self.app)
        self._whole.show(level)
        self._close.show(level)
        self.finding: Finding | None = None
        """The one that is shown close up."""

    def job(self) -> Callable[[Progress], Critique]:
        work = partial(critique, self.level, model=self.model)
        return lambda _progress: work()

    def arrive(self, result: Critique) -> None:
        self._list(self.kind)
        self._warmth = (WARMEST * np.minimum(result.surprise / (2 * result.unusual_from), 1)).astype(np.uint8)
        self.focus.on = self.kind if self.focus.on != "model" else "model"

    def draw(self, pen: Pen) -> None:
        self.begin_desk(pen, ("[accept]", "Look at each in turn", "[back]", "Back"))
        easel = self._close if self.finding else self._whole
        if self.finding:
            look_at(easel, self.finding.region, EASEL, 8)
        easel.draw(pen, EASEL)
        pen.panel((LEFT, 68, WIDTH, 610), CARD, 1, 13)
        pen.panel(CHART, CARD, 1, 13)
        if report := self.result:
            if self.kind == "Unusual":
                marks.heat(pen, easel, self._warmth)
            marks.route(pen, easel, report.verdict.route, report.verdict.strain)
            marks.dead_ends(pen, easel, report.verdict.dead_ends)
            self._draw_findings(pen, easel, self._draw_kinds(pen, report))
            if self._chart.draw(self, pen, report.verdict):
                self.finding = None
                spot = report.verdict.route[[self._chart.point]]
                marks.stamp(pen, easel, spot, SPARK, 30 * pen.scale / easel.fold.tile)
        else:
            pen.paragraph(self.trouble or "Reading…", LEFT + 16, 96, 17, WIDTH - 32, ROSE if self.trouble else CREAM)
        widgets.chip(self, pen, "Done", (LEFT + 12, 628, WIDTH - 24, 38), self.leave)
        self.offer_models(pen)
        self.focus.draw_ring(pen, 9)

    def _draw_kinds(self, pen: Pen, report: Critique) -> tuple[Finding, ...]:
        """Returns the findings of the chosen kind."""
        show_verdict(pen, report.verdict, LEFT + 14, 92, WIDTH - 28)
        facts = f"Difficulty {report.verdict.difficulty:g} of 10 · most like: {report.style}"
        pen.text(facts, LEFT + 14, 116, 14, MUTED, widest=WIDTH - 28)
        lists = dict(zip(KINDS, (report.patterns, report.unusual, report.hard), strict=True))
        for (kind, found), x, width in zip(lists.items(), (12, 124, 232), (108, 104, 76), strict=True):
            label, box = f"{kind} {len(found)}", (LEFT + x, 136, width, 34)
            widgets.chip(self, pen, label, box, partial(self._list, kind), on=kind == self.kind, name=kind)
        return lists[self.kind]

    def _draw_findings(self, pen: Pen, easel: Easel, found: tuple[Finding, ...]) -> None:
        """One row for each title. The one in focus is marked wherever it occurs."""
        groups: dict[str, list[Finding]] = {}
        for finding in found:
            room = finding.title in groups or len(groups) < ROWS - 1 or finding.kind == "pattern"
            groups.setdefault(finding.title if room else "Others", []).append(finding)
        lit: list[Finding] = []
        for number, (title, group) in enumerate(groups.items()):
            box = LEFT + 12, 180 + PITCH * number, WIDTH - 24, PITCH - 4
            lit = group if self.focus.offer(number, box, partial(self._look, group)) else lit
            here = self.finding in group
            count = f"{group.index(self.finding) + 1} of {len(group)}" if self.finding and here else str(len(group))
            pen.panel(box, widgets.CHOSEN if here else RAISED, 1, 9)
            pen.text(title, box[0] + 12, box[1] + 17, 15, CREAM, widest=180)
            pen.text(count, box[0] + box[2] - 12, box[1] + 17, 15, GOLD if here else MUTED, "right", 90)
        colour, if_none = KINDS[self.kind]
        for finding in (lit or found)[:MOST_MARKED]:
            marks.outline(pen, easel, finding.region, colour)
        if self.finding:
            marks.outline(pen, easel, self.finding.region, GOLD)
        told = lit[0] if lit and self.finding not in lit else self.finding
        if told or not found:
            pen.paragraph(told.remark if told else if_none, LEFT + 14, 578 if told else 198, 15, WIDTH - 28)
        if not told and self.result and (sizes := self.result.packed):
            packed = f"Its codes and corrections pack these tiles into {sizes.lossless} bytes. zlib takes {sizes.zlib}."
            pen.paragraph(packed, LEFT + 14, 578, 15, WIDTH - 28, MUTED)

    def _list(self, kind: str) -> None:
        self.kind, self.finding = kind, None

    def _look(self, group: list[Finding]) -> None:
        """At each in turn, and then at the whole level again."""
        after = group.index(self.finding) + 1 if self.finding and self.finding in group else 0
        self.finding = group[after] if after < len(group) else None
