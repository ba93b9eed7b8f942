"""The three gardens, of which one at a time is open."""

import contextlib
import secrets
from dataclasses import dataclass
from pathlib import Path

from game.campaign.garden import Garden, new_record
from game.campaign.record import Record
from game.campaign.saves import SaveFile, Unopenable, files_of, peek
from game.flowers.genome import Flower

SLOTS = 1, 2, 3
POSY = 5


@dataclass(frozen=True)
class Glimpse:
    """What the player is shown of a slot."""

    trouble: str = ""
    """Why it will not open, if so."""
    begun: bool = False
    posy: tuple[Flower, ...] = ()
    """The flower at the gate, then the newest species."""
    flowers: int = 0
    species: int = 0
    descents: int = 0
    below: bool = False
    """Whether a descent is waiting."""
    ended: bool = False


def glimpse(record: Record) -> Glimpse:
    garden = Garden(record)
    found = garden.herbarium()
    plants = [garden.planted, *(kind[0] for kind in reversed(found.values()))]
    return Glimpse(
        begun=bool(record.plants or record.descents or record.descent),
        posy=tuple(dict.fromkeys(plant.flower for plant in plants[: POSY + 1] if plant))[:POSY],
        flowers=len(garden.living()),
        species=garden.species_earned(),
        descents=record.descents,
        below=record.descent is not None,
        ended=record.heart.ended,
    )


def fresh_record() -> Record:
    return new_record(secrets.randbits(48))


class Slots:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.file: SaveFile | None = None
        self.notice = ""
        """What the player should be told about the garden that was just opened."""

    @property
    def current(self) -> int | None:
        return self.file.slot if self.file else None

    def open(self, slot: int) -> Record:
        """Raises Unopenable, and then the garden that was open stays open."""
        with contextlib.ExitStack() as failing:
            file = failing.enter_context(contextlib.closing(SaveFile(self.folder, slot)))
            record = file.load() or fresh_record()
            failing.pop_all()
        self.close()
        self.file = file
        self.notice = file.notice or (file.hindrance and f"Nothing can be saved in this garden: {file.hindrance}")
        return record

    def open_latest(self) -> Record:
        """The garden last played or, failing that, the next that opens. If none does, `file` stays None."""
        record, passed_over = None, ""
        for slot in sorted(SLOTS, key=self._last_played, reverse=True):
            try:
                record = self.open(slot)
                break
            except Unopenable as error:
                passed_over = passed_over or f"Garden {slot} {error.trouble}, and was left untouched"
        self.notice = self.notice or passed_over
        return record or fresh_record()

    def look_into(self, slot: int) -> Glimpse:
        """For a slot other than the open one."""
        try:
            with contextlib.closing(SaveFile(self.folder, slot)):
                return glimpse(record) if (record := peek(self.folder, slot)) else Glimpse()
        except Unopenable as error:
            return Glimpse(error.trouble)

    def clear(self, slot: int) -> Path | None:
        """Returns the name that the garden is kept under. Raises Unopenable or OSError."""
        self.notice = ""
        if self.file and slot == self.current:
            return self.file.clear()
        with contextlib.closing(SaveFile(self.folder, slot)) as file:
            return file.clear()

    def close(self) -> None:
        if self.file:
            self.file.close()

    def _last_played(self, slot: int) -> float:
        for path in files_of(self.folder, slot):
            with contextlib.suppress(OSError):
                return path.stat().st_mtime
        return 0
