"""Kills during saving, disks that refuse, and what a save costs a frame. Needs fork, so not for Windows."""

import contextlib
import gc
import os
import random
import resource
import signal
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame

from benchmarks.figures import milliseconds, show, spread
from game.base.seeds import stream
from game.campaign.garden import Garden, new_record
from game.campaign.record import Record
from game.campaign.saves import SaveFile, encode, peek
from game.campaign.slots import Slots
from game.flowers.breeding import wild_flower
from game.ui.app import App, Scene
from game.ui.launch import share_the_interpreter
from game.ui.widgets.pen import Pen

KILLS, FRAME, NOBODY = 200, 1 / 60, 65534


class Busy(Scene):
    """Each action adds one pollen, so a save tells how many actions it holds."""

    acting = True

    def update(self, dt: float) -> None:
        if self.acting:
            self.app.garden.record.pollen += 1
            self.app.garden.save()

    def draw(self, pen: Pen) -> None:
        pass


def garden_of(flowers: int) -> Record:
    garden = Garden(new_record(0))
    for number in range(flowers):
        garden.record.pouch.append(wild_flower(stream(0, "saves", number)))
        garden.bloom()
    return garden.record


@contextlib.contextmanager
def saved(record: Record) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.closing(SaveFile(Path(folder))) as file:
            file.store(encode(record))
        yield Path(folder)


@contextlib.contextmanager
def playing(folder: Path) -> Iterator[App]:
    with contextlib.closing(Slots(folder)) as slots:
        record = slots.open_latest()
        with contextlib.closing(App(pygame.Surface((64, 36)), record, slots.file)) as app:
            app.show(Busy(app))
            yield app


def in_child(work: Callable[[], object]) -> int:
    """Returns its process id. It exits with 0 if the work returns something true."""
    if child := os.fork():
        return child
    verdict = False
    try:
        verdict = bool(work())
    finally:
        os._exit(not verdict)


def act_for_ever(folder: Path, shown: int) -> None:
    """An action in every frame, with no rest between frames, so that a save is nearly always under way."""
    with playing(folder) as app:
        while True:
            app.frame(FRAME)
            os.write(shown, b"%d\n" % app.garden.record.pollen)


def kill_often(name: str, record: Record) -> None:
    dice, lost, mid_write = random.Random(0), [], 0
    with saved(record) as folder:
        for _ in range(KILLS):
            ours, theirs = os.pipe()
            child = in_child(partial(act_for_ever, folder, theirs))
            os.close(theirs)
            with os.fdopen(ours) as shown:
                actions = [shown.readline() for _ in range(dice.randint(1, 4))]
                time.sleep(dice.uniform(0, 0.03))
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                actions += shown.readlines()
            mid_write += (folder / "garden.draft").exists()
            with contextlib.closing(SaveFile(folder)) as file:
                reopened = file.load()
            assert reopened and reopened.plants == record.plants and not file.notice
            lost.append(max(int(actions[-1]) - reopened.pollen, 0))
            (folder / "garden.draft").unlink(missing_ok=True)
    tally = ", ".join(f"{count} lost {lost.count(count)} times" for count in sorted(set(lost)))
    show(f"{KILLS} kills, {name}, {mid_write} with a file half saved", tally, "at most 1")


def time_saving(name: str, record: Record) -> None:
    with saved(record) as folder, playing(folder) as app:
        gc.freeze()  # As the game does once a garden is open.
        for gap in (12, 1):
            frames = []
            for frame in range(100 * gap):
                app.scene.acting = not frame % gap
                began = time.perf_counter()
                app.frame(FRAME)
                frames += [1000 * (time.perf_counter() - began)] * app.scene.acting
                time.sleep(max(began + FRAME - time.perf_counter(), 0.002))
            show(f"a frame that saves, {name}, {60 // gap} saves a second", spread(frames), "2 ms" * (gap > 1))
        app.scribe.finish()
        loads = milliseconds(peek, [folder] * 9)
        size = (folder / "garden.json").stat().st_size / 1e6
        show(f"loading {name} ({size:.1f} MB), median of 9", f"{statistics.median(loads):.0f} ms", "100 ms")


def survives_a_full_disk(folder: Path) -> bool:
    before, limits = (folder / "garden.json").read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with playing(folder) as app:
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) // 2, limits[1]))
        app.frame(FRAME)
        untouched = not app.scribe.finish() and (folder / "garden.json").read_bytes() == before
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        return untouched and app.scribe.finish() and peek(folder) == app.garden.record


def survives_a_read_only_folder(folder: Path) -> bool:
    before = peek(folder)
    if not os.getuid():  # Root may write anywhere.
        for path in (folder, *folder.iterdir()):
            os.chown(path, NOBODY, NOBODY)
        os.seteuid(NOBODY)
    folder.chmod(0o555)
    with playing(folder) as app:
        warned = app.garden.record == before and app.scribe.trouble
        app.frame(FRAME)
        untouched = not app.scribe.finish() and peek(folder) == before
        folder.chmod(0o755)
        return warned and untouched and app.scribe.finish() and peek(folder) == app.garden.record


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    pygame.display.init()
    share_the_interpreter()
    gardens = {f"{flowers:,} flowers": garden_of(flowers) for flowers in (20, 2000)}
    for name, record in gardens.items():
        time_saving(name, record)
        kill_often(name, record)
    for name, trial in (("a full disk", survives_a_full_disk), ("a read-only folder", survives_a_read_only_folder)):
        with saved(gardens["20 flowers"]) as folder:
            failed = os.waitpid(in_child(partial(trial, folder)), 0)[1]
        show(f"{name}: the save untouched, then caught up", "no" if failed else "yes", "yes")


if __name__ == "__main__":
    main()
