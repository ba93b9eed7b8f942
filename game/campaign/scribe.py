"""Saving while the game runs: off the frame's thread, never more than one action behind, and again after a failure."""

import copy
import math
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from msgspec import Raw

from game.campaign.record import Record
from game.campaign.saves import SaveFile, encode, in_plain_words
from game.flowers.genome import Flower

RETRY_SECONDS, REMINDER_SECONDS, TELL_SECONDS = 2.0, 60.0, 8.0

Snapshot = Any
"""A record whose plants are copies, and whose other fields are JSON already."""


class Scribe:
    def __init__(self, file: SaveFile | None, saver: Executor, tell: Callable[[str, float], None]) -> None:
        self.trouble = file.hindrance if file else ""
        """Why the garden cannot be saved just now, if so."""
        self._file, self._saver, self._tell = file, saver, tell
        self._owed: Snapshot | None = None
        self._writing: tuple[Future[None], Snapshot] | None = None
        self._retry_at = self._remind_at = -math.inf
        self._flowers: dict[int, tuple[Flower, Raw]] = {}
        """By plant. Flowers are nearly all of a save, and never change."""

    def note(self, record: Record) -> None:
        """Owe the disk the record as it is now."""
        if self._file:
            self._owed = snapshot = copy.copy(record)
            snapshot.plants = [plant.__copy__() for plant in record.plants]  # type: ignore[attr-defined]
            for field in set(record.__struct_fields__) - {"plants"}:
                setattr(snapshot, field, Raw(encode(getattr(record, field))))

    def keep_up(self) -> None:
        """Call once a frame, before it is shown. An action on the heels of another waits here for that one's save."""
        if self._writing and (self._writing[0].done() or (self._owed and not self.trouble)):
            self._hear_back()
        if self._owed and not self._writing and time.monotonic() >= self._retry_at:
            self._send()

    def finish(self) -> bool:
        """Write what is owed, now. Returns whether everything is saved."""
        self._hear_back()
        if self._owed:
            self._send()
            self._hear_back()
        return not self._owed

    def _send(self) -> None:
        self._writing, self._owed = (self._saver.submit(self._write, self._owed), self._owed), None

    def _hear_back(self) -> None:
        if not self._writing:
            return
        (outcome, snapshot), self._writing = self._writing, None
        try:
            outcome.result()
        except OSError as error:
            self._owed, self.trouble, now = self._owed or snapshot, in_plain_words(error), time.monotonic()
            self._retry_at = now + RETRY_SECONDS
            if now >= self._remind_at:
                self._remind_at = now + REMINDER_SECONDS
                self._tell(f"The garden cannot be saved: {self.trouble}. The game will keep trying", TELL_SECONDS)
        else:
            if self.trouble:
                self._tell("Saving works again. Nothing was lost", TELL_SECONDS)
            self.trouble, self._retry_at, self._remind_at = "", -math.inf, -math.inf

    def _write(self, snapshot: Snapshot) -> None:
        assert self._file
        whole = copy.copy(snapshot)
        whole.plants = [self._as_json(plant) for plant in snapshot.plants]
        self._file.store(encode(whole))

    def _as_json(self, plant: Any) -> Raw:
        """A plant at a time, so that a frame can take the interpreter back between them."""
        known = self._flowers.get(plant.number)
        if not known or known[0] is not plant.flower:
            known = self._flowers[plant.number] = plant.flower, Raw(encode(plant.flower))
        plant = plant.__copy__()
        plant.flower = known[1]
        return Raw(encode(plant))
