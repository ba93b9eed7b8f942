"""One row of the leaderboard, and how its figures are worded."""

import csv
import functools
import io
from typing import Literal, NamedTuple

import msgspec

from game.base.files import read_text
from game.base.paths import shipped

BASELINE, EXAMPLES = "frequencies", "examples"
"""The two rows that are no generator: tiles drawn by chance alone, and the held-out levels' teachers."""


class Standing(msgspec.Struct, frozen=True):
    """A figure that does not apply is None."""

    name: str
    levels: int
    proven: int | None = None
    winnable_raw: float | None = None
    attempts: float | None = None
    repaired_tiles: float | None = None
    divergence: float | None = None
    copied: float | None = None
    diversity: float | None = None
    dial_response: float | None = None
    live_dials: int | None = None
    dials: int | None = None
    train_s: float | None = None
    generate_ms: float | None = None
    preset: str | None = None
    model: str | None = None
    note: str | None = None


class Column(NamedTuple):
    field: str
    label: str
    form: str
    better: Literal[-1, 1]
    help: str

    def figure(self, standing: Standing) -> float | None:
        figure: float | None = getattr(standing, self.field)
        return figure

    def words(self, standing: Standing) -> str:
        figure = self.figure(standing)
        return "–" if figure is None else self.form.format(figure, standing)


COLUMNS = (
    Column("winnable_raw", "Winnable", "{:.0%}", 1, "Drafts that can be won as they are, before the gate."),
    Column("attempts", "Attempts", "{:.2f}", -1, "Drafts for each level that passes the gate."),
    Column("repaired_tiles", "Repaired", "{:.0f}", -1, "Tiles that the gate changes in a level."),
    Column("divergence", "Divergence", "{:.2f}", -1, "How unlike levels that it never saw its drafts are."),
    Column("copied", "Copied", "{:.0%}", -1, "Screens that are copies of the levels that it learned from."),
    Column("diversity", "Diversity", "{:.2f}", 1, "How much its levels differ. The examples score 1."),
    Column("dial_response", "Danger dial", "{:.2f}", 1, "How closely danger follows its dial. 1 is perfectly."),
    Column("live_dials", "Live dials", "{0} of {1.dials}", 1, "Its own dials that measurably change its drafts."),
    Column("train_s", "Train", "{:.3g} s", -1, "The time to learn from the examples."),
    Column("generate_ms", "Grow", "{:.0f} ms", -1, "The time to grow and prove a level."),
)


@functools.cache
def shipped_standings() -> dict[str, Standing]:
    """As `leaderboard` wrote them for our own levels."""
    rows = csv.DictReader(io.StringIO(read_text(shipped("assets/leaderboard.csv"), 1 << 16)))
    filled = [{name: value for name, value in row.items() if value} for row in rows]
    return {each.name: each for each in msgspec.convert(filled, list[Standing], strict=False)}
