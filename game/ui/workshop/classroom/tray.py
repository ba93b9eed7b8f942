"""The examples: a tray of files, each of which can be left out."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.base.errors import BadInput
from game.base.paths import shipped
from game.engine.level import Level
from game.formats.film_files import PICTURE_SUFFIXES, is_film, is_sheet, may_be_film
from game.formats.legends import read_legend
from game.formats.level_files import LEVEL_SUFFIXES, levels_in
from game.generators.contract import Learner, Progress
from game.nursery.worker import Job
from game.ui.art import icons
from game.ui.art.colours import CREAM, FAINT, GOLD, INK, MUTED, RAISED, ROSE, Colour
from game.ui.art.surfaces import Size
from game.ui.widgets.pen import Box, Pen
from game.ui.workshop.browser import Browser, shortened
from game.ui.workshop.canvas import thumbnail
from game.ui.workshop.classroom.parts import begin_panel, counted, framed
from game.ui.workshop.errand import printable
from game.ui.workshop.station import Station
from game.ui.workshop.widgets import chip, chooser
from game.workshop.examples import MOST_EXAMPLES, READINGS, Example, Reading, read_example, try_example
from game.workshop.shelves import shelf

BOX = 24, 68, 848, 292
ABREAST, A_PAGE, CARD = 6, 12, (130, 92)
AT_ONCE = 12


class Tray:
    def __init__(self, station: Station, learner: Learner[Any], heed_runs: Callable[[], None]) -> None:
        """It serves every learner that reads the same kind of file as this one."""
        self._heed_runs, self._has_runs = heed_runs, False
        self._station, self._app, self._learner = station, station.app, learner
        self.suffixes = learner.suffixes or (*LEVEL_SUFFIXES, *PICTURE_SUFFIXES)
        self._noun = f"{self.suffixes[0]} file" if learner.study else "level"
        self._readings, self._legend = dict(READINGS), next(iter(READINGS))
        self._files: dict[Path, Example | None] = {}
        """None until it has been read."""
        self._left_out: set[Path] = set()
        self._first = 0
        self._listings: list[Future[list[Path] | Reading | Path]] = []
        self._reading: Job[float, dict[Path, Example]] | None = None
        self._sheet: Path | None = None
        """By which frames are read, in place of the one beside them."""
        self._pictures: dict[tuple[Level, Size], Future[pygame.Surface]] = {}

    @property
    def chosen(self) -> dict[Path, Level | None]:
        usable = ((path, each) for path, each in self._files.items() if each and not each.trouble)
        return {path: each.level for path, each in usable if path not in self._left_out}

    @property
    def busy(self) -> bool:
        return bool(self._listings) or None in self._files.values()

    def add(self, path: Path) -> None:
        """A level, a folder of them, a film's frames, a legend or a tile sheet."""
        self._listings.append(self._app.grower.submit(_look_in, path, self._learner.suffixes))

    def update(self) -> None:
        while self._listings and self._listings[0].done():
            try:
                self._take(self._listings.pop(0).result())
            except BadInput as error:
                self._app.refuse(shortened(str(error), 180))
        if self._reading and self._reading.future.done():
            self._files |= self._reading.future.result()
            self._reading = None
        # A few at a time, so that other work on that thread never waits long.
        if not self._reading and (unread := [path for path, each in self._files.items() if not each][:AT_ONCE]):
            self._reading = Job(self._app.grower, partial(self._read, unread, self._readings[self._legend]))

    def rest(self) -> None:
        """Frames take long to read, and other work needs the thread. It begins again at the next update."""
        if self._reading:
            self._reading.cancel()
        self._reading = None

    def draw(self, pen: Pen) -> None:
        station, (x, y, _, _) = self._station, BOX
        begin_panel(pen, BOX, 1, "Examples")
        sources: dict[str, Callable[[], None]] = {
            **({} if self._learner.study else {"My levels": self._add_mine, "My runs": self._add_runs}),
            "Ours": partial(self.add, shipped(self._learner.ours)),
            "Browse": self._browse,
        }
        right = x + 516
        for label, press in reversed(sources.items()):
            right -= (width := 34 + 7 * len(label)) + 5
            chip(station, pen, f"+ {label}", (right, y + 11, width, 34), press)
        chip(station, pen, "Clear", (x + 516, y + 11, 60, 34), self._clear, dim=not self._files)
        box, note = (x + 648, y + 11, 186, 34), self.tally()
        if self._has_runs and note[1] == MUTED:
            note = f"{note[0]} From your runs, lstm learns how you move and which pollen you go for.", MUTED
        if not self._learner.study:
            pen.text("Legend", x + 640, y + 28, 14, MUTED, "right")
            if chooser(station, pen, "legend", list(self._readings), self._legend, box, self._read_as):
                note = "What another game’s letters mean. Add a legend’s JSON file to choose that too.", GOLD
        if not self._files:
            pen.panel((x + 14, y + 56, 820, 222), RAISED, 1, 11, outline=2)
            pen.text(f"Drop {self._noun}s here, or a whole folder", x + 424, y + 146, 24, CREAM, "centre")
            pen.text("A generator studies them, then grows new ones like them.", x + 424, y + 182, 16, MUTED, "centre")
            if not self._learner.study:
                pen.text(
                    "Frames of a game being played will do too, with a tile sheet.",
                    x + 424,
                    y + 206,
                    16,
                    MUTED,
                    "centre",
                )
            return
        for place, path in enumerate(list(self._files)[self._first : self._first + A_PAGE]):
            card = x + 14 + 138 * (place % ABREAST), y + 56 + 98 * (place // ABREAST), *CARD
            note = self._draw_card(pen, place, path, card) or note
        pen.text(note[0], x + 16, y + 269, 15, note[1], widest=650)
        if (pages := -(-len(self._files) // A_PAGE)) > 1:
            pen.text(f"{self._first // A_PAGE + 1} of {pages}", x + 758, y + 269, 14, MUTED, "centre", 72)
            for way, name, left in ((-1, "left", x + 682), (1, "right", x + 798)):
                turn, arrow = partial(self._turn, way, pages), icons.arrow(name, GOLD)
                chip(station, pen, "", (left, y + 254, 36, 30), turn, icon=arrow, name=f"page {name}")

    def _draw_card(self, pen: Pen, place: int, path: Path, box: Box) -> tuple[str, Colour] | None:
        """Returns what to say of it, if it has the focus."""
        (x, y, width, height), example = box, self._files[path]
        focused = self._station.focus.offer(("example", place), box, partial(self._toggle, path))
        level, frame = example and example.level, (x + 5, y + 5, width - 10, height - 28)
        bad = bool(example and example.trouble)
        used = example and not bad and path not in self._left_out
        pen.panel(box, RAISED, 1 if used else 0.4, 9)
        framed(pen, self._picture(level, pen.rect(frame).size) if level else None, frame)
        if bad:
            pen.icon(icons.cross(ROSE), x + width / 2, y + 37, 26)
        elif example and not used:
            pen.panel(frame, INK, 0.78, 1)
            pen.text("left out", x + width / 2, y + 37, 15, MUTED, "centre")
        elif example and not level:
            pen.icon(icons.spark(GOLD), x + width / 2, y + 37, 34)
        colour = CREAM if used else ROSE if bad else FAINT
        pen.text(shortened(path.stem, 17), x + width / 2, y + height - 12, 13, colour, "centre", width - 12)
        if not (focused and example):
            return None
        if bad:
            return f"{shortened(path.name, 28)}: {printable(example.trouble)[:90]}", ROSE
        size = f", {level.width}×{level.height}" if level else ""
        return f"{shortened(path.name, 40)}{size}. {self.tally()[0]}", MUTED

    def tally(self) -> tuple[str, Colour]:
        bad = [path.name for path, each in self._files.items() if each and each.trouble]
        said = "Reading…" if self.busy else f"{counted(len(self.chosen), self._noun)} chosen."
        if self._reading and self._reading.latest:
            said = f"Reading frames… {self._reading.latest:.0%}"
        if bad:
            said += f" Cannot read {shortened(bad[0], 28)}" + f" and {len(bad) - 1} more" * (len(bad) > 1) + "."
        return said, ROSE if bad else MUTED

    def _read(self, paths: list[Path], reading: Reading, progress: Progress) -> dict[Path, Example]:
        if self._learner.study:
            return {path: try_example(path, self._learner) for path in paths}
        paths = paths[:1] if any(map(may_be_film, paths)) else paths
        return {path: read_example(path, reading, self._sheet, progress) for path in paths}

    def _picture(self, level: Level, size: Size) -> pygame.Surface | None:
        if (level, size) not in self._pictures:
            self._pictures[level, size] = self._app.painter.submit(thumbnail, level, size)
        return made.result() if (made := self._pictures[level, size]).done() else None

    def _take(self, found: list[Path] | Reading | Path) -> None:
        if isinstance(found, Path):
            self._sheet = found
            self._read_as(self._legend)
            self._app.tell(f"Frames will be read by the tile sheet {shortened(found.name, 40)}")
        elif not isinstance(found, list):
            self._readings[name := shortened(found[0][0].name, 18)] = found
            self._read_as(name)
        elif len(self._files.keys() | set(found)) > MOST_EXAMPLES:
            raise BadInput(f"That would be past the limit of {MOST_EXAMPLES:,} examples")
        else:
            # One that was here already is read again, since it may have been edited.
            self.rest()
            self._files |= dict.fromkeys(found)
            self._left_out -= set(found)
            self._first = list(self._files).index(found[0]) // A_PAGE * A_PAGE

    def _add_mine(self) -> None:
        if shelf("levels").is_dir():
            self.add(shelf("levels"))
        else:
            self._app.refuse("You have no levels yet. Save some in the Editor")

    def _add_runs(self) -> None:
        if shelf("runs").is_dir():
            self._has_runs = True
            self.add(shelf("runs"))
            self._heed_runs()
        else:
            self._app.refuse("You have no runs yet. Win a meadow, a spire or the works, and it is kept")

    def _browse(self) -> None:
        self._app.push(
            Browser(self._app, f"Add a {self._noun}, or a folder of them", self.add, self.suffixes, folders=True)
        )

    def _clear(self) -> None:
        self.rest()
        self._files, self._left_out, self._pictures, self._sheet, self._first = {}, set(), {}, None, 0
        self._has_runs = False

    def _read_as(self, legend: str) -> None:
        self.rest()
        self._legend, self._files, self._pictures = legend, dict.fromkeys(self._files), {}

    def _toggle(self, path: Path) -> None:
        self._left_out ^= {path}

    def _turn(self, way: int, pages: int) -> None:
        self._first, self._pictures = (self._first // A_PAGE + way) % pages * A_PAGE, {}


def _look_in(path: Path, suffixes: tuple[str, ...]) -> list[Path] | Reading | Path:
    if path.suffix.lower() == ".json":
        with contextlib.suppress(BadInput):  # Then it is a map, or will be named as unreadable.
            return ((read_legend(str(path)),),)
    try:
        if not suffixes and is_film(path):
            return path if is_sheet(path) else [path.resolve()]
        if not (suffixes and path.is_dir()):
            return levels_in(path.resolve())
        if not (found := sorted(each for each in path.resolve().iterdir() if each.suffix.lower() in suffixes)):
            raise BadInput(f"{path}: there are no {' or '.join(suffixes)} files in this folder")
        return found
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
