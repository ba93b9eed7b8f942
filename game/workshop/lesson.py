"""Training in another process. In this one, merely importing torch would hold up the frames for seconds."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from game.base.errors import BadInput, Unmet
from game.engine.level import Level
from game.formats.model_file import Model
from game.nursery.registry import learner_named
from game.workshop.examples import learn
from game.workshop.teaching import Taught, keep

FINEST_SHARE = 0.001


class Lesson:
    """It starts at once, and puts its model on the shelf. `then` is called at the end, on another thread."""

    def __init__(
        self,
        name: str,
        examples: Mapping[Path, Level | None],
        settings: Any,
        seed: int,
        then: Callable[[Lesson], None] = lambda _: None,
    ) -> None:
        self.name, self.share, self.done = name, 0.0, threading.Event()
        self.taught: Taught | None = None
        self.trouble = ""
        """Why there is no model, or why it is not on the shelf. A cancelled lesson has neither model nor trouble."""
        self._cancelled, self._first_word = False, (0.0, 0.0)
        threading.Thread(target=self._attend, args=(dict(examples), settings, seed, then), daemon=True).start()

    @property
    def seconds_spent(self) -> float:
        """Since the first word of progress."""
        return time.monotonic() - self._first_word[0] if self.share else 0

    @property
    def seconds_left(self) -> float | None:
        share = self._first_word[1]
        return self.seconds_spent * (1 - self.share) / (self.share - share) if self.share > share else None

    def cancel(self) -> None:
        self._cancelled = True

    def _attend(
        self, examples: dict[Path, Level | None], settings: Any, seed: int, then: Callable[[Lesson], None]
    ) -> None:
        try:
            if model := self._hear(examples, settings, seed):
                self.taught = Taught("not kept", model)
                self.taught = keep(model)
        except (BadInput, Unmet) as error:
            self.trouble = str(error)
        except EOFError, OSError:
            self.trouble = "training stopped unexpectedly; it may have run out of memory"
        finally:
            self.done.set()
        then(self)

    def _hear(self, *work: Any) -> Model | None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        pupil = context.Process(target=_learn, args=(theirs,), daemon=True)
        with theirs:
            pupil.start()
        try:
            ours.send((self.name, *work))
            while not self._cancelled:
                word = ours.recv() if ours.poll(0.05) else None
                if isinstance(word, Exception):
                    raise word
                if isinstance(word, Model):
                    return word
                if word:
                    self._first_word = self._first_word if self.share else (time.monotonic(), word)
                    self.share = word
            return None
        finally:
            pupil.kill()
            pupil.join()
            ours.close()


def _learn(line: Connection) -> None:
    """The other process's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, which takes this process with it.
    threading.Thread(target=_die_with_the_game, daemon=True).start()
    os.environ.setdefault("OMP_NUM_THREADS", str(max((os.cpu_count() or 1) - 1, 1)))
    if sys.platform != "win32":
        os.nice(10)
    name, examples, settings, seed = line.recv()
    told = 0.0

    def tell(share: float) -> None:
        nonlocal told
        if share >= told + FINEST_SHARE:
            line.send(told := share)

    try:
        line.send(learn(learner_named(name), examples, settings, seed, tell))
    except (BadInput, Unmet) as error:
        line.send(error)


def _die_with_the_game() -> None:
    game = multiprocessing.parent_process()
    assert game
    game.join()
    os._exit(1)
