"""The situations that there are: the game's own, and those in the player's folder. Files with one title are one."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from game.base.errors import BadInput, Unmet
from game.base.files import write_output
from game.base.paths import home, shipped
from game.campaign.tales.events import NONE
from game.campaign.tales.plot import Plot, learn
from game.formats.tellings import LONGEST_TITLE, Situation, read_situation, situation_text, tidy

MOST_FILES = 100
FAMILIAR = 0.6
"""The share of its sentences that must find an event, for a file with no title to join a tale."""


class Shelf(NamedTuple):
    plots: tuple[Plot, ...]
    troubles: tuple[str, ...]
    """Why each file or title that was left out was."""


def folder() -> Path:
    return home() / "tales"


@functools.cache
def own_plots() -> tuple[Plot, ...]:
    return tuple(learn(read_situation(path)) for path in sorted(shipped("assets/tales").glob("*.txt")))


def shelf() -> Shelf:
    """Tellings that spoil one of the game's own tales are left out of it."""
    plots, (situations, troubles) = {_key(plot.title): plot for plot in own_plots()}, _on_the_shelf()
    for situation in gathered(situations):
        try:
            plots[_key(situation.title)] = learn(situation)
        except Unmet as reason:
            troubles.append(str(reason))
    return Shelf(tuple(plots.values()), tuple(troubles))


def plot_named(name: str) -> Plot:
    """By its title, or a part of it that no other has."""
    plots, troubles = shelf()
    like = [plot for plot in plots if _key(name) == _key(plot.title)]
    if len(like := like or [plot for plot in plots if _key(name) in _key(plot.title)]) != 1:
        trouble = next((each for each in troubles if _key(name) in _key(each)), None)
        raise BadInput(
            trouble
            or f"{len(like) or 'no'} titles have “{name}” in them; choose from {'; '.join(p.title for p in plots)}"
        )
    return like[0]


def plot_of(paths: Iterable[Path]) -> Plot:
    """From these files alone, as one situation under the first one's title."""
    if not (situations := [_titled(read_situation(path), path, ()) for path in paths]):
        raise BadInput("name at least one file of tellings")
    return learn(gathered(dataclasses.replace(each, title=situations[0].title) for each in situations)[0])


def take_in(path: Path) -> tuple[Situation, int]:
    """Copy a file's tellings to the player's folder. Returns all that its title now has, and how many are new."""
    situation, before = _titled(read_situation(path), path, shelf().plots), gathered(_on_the_shelf()[0])
    known = next((each for each in before if _key(each.title) == _key(situation.title)), Situation(situation.title, ()))
    whole = gathered([known, situation])[0]
    if whole != known:
        if len(_files()) >= MOST_FILES:
            raise BadInput(f"{folder()}: has {MOST_FILES} files, which is the limit")
        name = "-".join(re.findall("[a-z0-9]+", _key(situation.title))) or "tale"
        copy = next(new for n in itertools.count(1) if not (new := folder() / f"{name}-{n}.txt").exists())
        write_output(copy, situation_text(situation).encode(), force=False)
    return whole, len(whole.tellings) - len(known.tellings)


def gathered(situations: Iterable[Situation]) -> list[Situation]:
    """A telling given twice counts once."""
    by_title: dict[str, Situation] = {}
    for each in situations:
        known = by_title.get(_key(each.title), each)
        tellings, farewells = known.tellings + each.tellings, known.farewells + each.farewells
        by_title[_key(each.title)] = Situation(known.title, (*dict.fromkeys(tellings),), (*dict.fromkeys(farewells),))
    return list(by_title.values())


def _files() -> list[Path]:
    return sorted(path for path in folder().glob("*.txt", case_sensitive=False) if not path.name.startswith("."))


def _on_the_shelf() -> tuple[list[Situation], list[str]]:
    situations, paths = [plot.situation for plot in own_plots()], _files()
    troubles = [f"{folder()}: only the first {MOST_FILES} files are read"] * (len(paths) > MOST_FILES)
    for path in paths[:MOST_FILES]:
        try:
            situations.append(_titled(read_situation(path), path, own_plots()))
        except BadInput as error:
            troubles.append(str(error).replace(str(path), tidy(path.name)))
    return situations, troubles


def _titled(situation: Situation, path: Path, plots: Iterable[Plot]) -> Situation:
    """With no title of its own, it has that of the tale that it tells, or else its file's name."""
    if situation.title:
        return situation
    shares = {plot.title: _familiarity(plot, situation) for plot in plots}
    named = tidy(re.sub("[-_#]", " ", path.stem))[:LONGEST_TITLE].strip().capitalize() or "A tale"
    shares[named] = max(shares.get(named, 0), FAMILIAR)
    return dataclasses.replace(situation, title=max(shares, key=lambda title: shares[title]))


@functools.lru_cache(maxsize=4 * MOST_FILES)
def _familiarity(plot: Plot, situation: Situation) -> float:
    found = [event for telling in situation.tellings for event in plot.reader.find(telling)]
    return 1 - found.count(NONE) / len(found)


def _key(title: str) -> str:
    return title.casefold().rstrip(".")
