"""Training the Bayes nets on dungeon graphs, and keeping them as a model."""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from game.base.errors import BadInput
from game.base.paths import shipped
from game.formats.dungeon_dot import read_dungeon
from game.formats.model_file import Model, Notes, shipped_model
from game.generators.contract import Learner, Progress
from game.generators.vaults.layouts.habits import EACH_ROOM, WHOLE, Habits
from game.generators.vaults.layouts.layout import distances
from game.generators.wilds.dials import NoSettings
from game.learning.bayes_net import BayesNet, table_shape

NAME = "vault"
SUFFIXES, OURS = (".dot", ".gv"), "levels/dungeons"
own_model = functools.partial(shipped_model, NAME)
MOST_DUNGEONS = 500


def study(given: Sequence[Path], progress: Progress) -> Model:
    """From DOT files and folders of them or, with none, from our own."""
    paths = list(dict.fromkeys(path for each in given or [shipped(OURS)] for path in _graphs_in(each)))
    if len(paths) > MOST_DUNGEONS:
        raise BadInput(f"{len(paths):,} dungeon graphs are past the limit of {MOST_DUNGEONS}")
    dungeons = []
    for path in paths:
        dungeons.append(dungeon := read_dungeon(path))
        if dungeon.prizes.isdisjoint(distances(dungeon.neighbours, dungeon.start)):
            raise BadInput(f"{path}: no doors lead from the start to the prize")
        progress(len(dungeons) / len(paths))
    habits = Habits.of(dungeons)
    sources = tuple(f"{number}: {path.name}" for number, path in enumerate(paths, 1))
    return Model(Notes(NAME, "", (), (), sources, 0, {}), {**habits.whole.tables, **habits.each_room.tables})


@functools.lru_cache(4)
def habits_of(model: Model) -> Habits:
    for structure in WHOLE, EACH_ROOM:
        for name in structure:
            table = model.arrays.get(name, np.zeros(0))
            if table.shape != table_shape(structure, name) or not ((table > 0) & (table <= 1)).all():
                raise BadInput(f"this is no model of dungeon graphs: it has no proper table of {name}")
    return Habits(BayesNet(WHOLE, model.arrays), BayesNet(EACH_ROOM, model.arrays))


def _graphs_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (found := sorted(each for each in path.iterdir() if each.suffix.lower() in SUFFIXES)):
        raise BadInput(f"{path}: there are no dungeon graphs (.dot or .gv) in this folder")
    return found


def _refuse_levels(*_: object) -> Model:
    raise BadInput(f"{NAME} learns from dungeon graphs and not from levels: give the paths of DOT files")


LEARNER = Learner(NAME, NoSettings, {}, _refuse_levels, own_model, study, SUFFIXES, OURS)
