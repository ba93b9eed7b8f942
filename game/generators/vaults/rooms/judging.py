"""The three controllers play a room, and what they do gives its seven constraints and its two terms of fitness."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.engine import tiles
from game.engine.level import Level, layers
from game.engine.world import EVENTS, RECORD, Buttons, new_world
from game.generators.vaults.rooms import referee
from game.generators.vaults.rooms.furnishing import LEAST_COVER, MOST_COVER, Furnisher, Furniture, count
from game.generators.vaults.rooms.one_step import play_one_step
from game.generators.vaults.rooms.referee import Game, watch
from game.generators.vaults.rooms.strong import new_mind, play_strongly
from game.prover.perches import Numbers

SHORTEST_WIN, SHORTEST_REST = 200, 40
LONGEST_PLAY = 3600
LEAD_SCALE, RULE_SCALE = 12, 4
"""The lead in points a plot, and the number of rules, at which each term is three quarters of its most."""


class Constraints(NamedTuple):
    """Each from 0 to 1, which is met."""

    cast: float
    """One avatar, and one of each other sprite."""
    goals: float
    cover: float
    length: float
    won: float
    rest: float
    """Doing nothing does no harm at first..."""
    effort: float
    """...and does not win in the strong controller's time."""


class Play(NamedTuple):
    verdict: int
    score: int
    unhurt: int


@dataclass(frozen=True, eq=False)
class Judgement:
    furniture: Furniture
    constraints: Constraints
    replay: Buttons
    """The strong controller's."""
    lead: int = 0
    """Its score, less the best of the one-step controller's."""
    rules: int = 0
    """How many different interactions took place."""
    fitness: float = 0
    """The mean of the two terms; 0 if the room is infeasible."""

    @cached_property
    def feasible(self) -> bool:
        return min(self.constraints) == 1

    @cached_property
    def merit(self) -> tuple[bool, float]:
        """The infeasible are ranked below the feasible, by the mean of their constraints."""
        return self.feasible, self.fitness if self.feasible else sum(self.constraints) / len(self.constraints)

    @property
    def playable(self) -> bool:
        met = self.constraints
        return met.goals == met.won == met.rest == met.effort == 1


class Judge:
    def __init__(self, furnisher: Furnisher, trials: int, luck: int = 0) -> None:
        self._furnisher, self._trials, self._luck = furnisher, trials, luck
        self._mind = new_mind(furnisher.shell.picture)
        self._known: dict[bytes, Judgement] = {}
        description = furnisher.description
        self._roles, named = description.roles, description.by_name
        rules = [rule for rule in description.interactions if rule.effect != "block"]
        self._rules = _table([(named[r.sprite].tile, EVENTS[r.event], r.score * (r.effect != "remove")) for r in rules])
        endings = sorted(description.endings, key=lambda ending: ending.win)
        self._endings = _table([(named[each.sprite].tile, each.limit, 1 if each.win else -1) for each in endings])
        self._pieces = np.zeros((len(tiles.LETTERS), referee.WANTED + 1), np.int64)
        for sprite in self._roles.placed:
            self._pieces[sprite.tile, [referee.TILE_OF, referee.ROAMS]] = sprite.tile, sprite.roams
        for rule in rules:
            piece = self._pieces[named[rule.sprite].tile]
            piece[referee.MEETINGS] |= EVENTS[rule.event]
            if rule.effect == "remove":
                piece[referee.WORTH], piece[referee.WANTED] = rule.score, referee.PRIZE * (rule.score > 0)
        for each in endings:
            self._pieces[named[each.sprite].tile, referee.WANTED] = referee.GOAL * each.win

    @property
    def evaluations(self) -> int:
        """How many different rooms it has judged."""
        return len(self._known)

    def has_met(self, furniture: Furniture) -> bool:
        return self._furnisher.picture(furniture).tobytes() in self._known

    def __call__(self, furniture: Furniture) -> Judgement:
        picture = self._furnisher.picture(furniture)
        if (key := picture.tobytes()) not in self._known:
            self._known[key] = self._judge(furniture, Level(*layers(picture)))
        return self._known[key]

    def _judge(self, furniture: Furniture, level: Level) -> Judgement:
        roles, shell = self._roles, self._furnisher.shell
        counts = {sprite: count(furniture, sprite) for sprite in roles.placed}
        cast = sum(number > 0 for number in counts.values()) / len(counts)
        goals = sum(counts[sprite] > limit for sprite, limit in roles.goals.items()) / len(roles.goals)
        share = sum(counts.values()) / shell.open_cells
        cover = min(share / LEAST_COVER, MOST_COVER / share, 1)

        stage, game, start = level.stage, self._game(level), np.array([new_world(level)] * 3, RECORD)
        fired, played = np.zeros(len(game.rules), np.int64), np.zeros(LONGEST_PLAY, np.uint8)

        def play(buttons: Buttons) -> Play:
            return Play(*watch(start.view(np.uint8).copy().view(RECORD)[0], stage, game, buttons, fired))

        self._mind.worlds[0] = start[0]
        replay = played[: play_strongly(stage, game, self._mind, game.pieces[:, referee.WANTED].copy(), played)].copy()
        strong, idle = play(replay), play(np.zeros(max(len(replay), SHORTEST_REST), np.uint8))
        length, rest = min(len(replay) / SHORTEST_WIN, 1), min(idle.unhurt / SHORTEST_REST, 1)
        constraints = Constraints(cast, goals, cover, length, float(strong.verdict > 0), rest, float(idle.verdict <= 0))

        scores, played = [], played[: len(replay)]
        for trial in range(self._trials):
            play_one_step(start.view(np.uint8).copy().view(RECORD), stage, game, self._luck + trial, played)
            scores.append(play(played).score)
        lead, rules = strong.score - max(scores), int(np.count_nonzero(fired))
        fitness = (math.tanh(lead / (LEAD_SCALE * shell.plots)) + math.tanh(rules / RULE_SCALE)) / 2
        return Judgement(furniture, constraints, replay, lead, rules, fitness if min(constraints) == 1 else 0)

    def _game(self, level: Level) -> Game:
        rows, columns = np.nonzero(level.picture != self._furnisher.shell.picture)
        kinds = level.picture[rows, columns]
        pieces, creatures = self._pieces[kinds], tiles.among(kinds, *tiles.CREATURES)
        pieces[:, referee.COLUMN], pieces[:, referee.ROW_OF] = columns, rows
        pickups = tiles.among(kinds, tiles.POLLEN, tiles.SEED, tiles.POD)
        pieces[:, referee.PICKUP] = np.where(pickups, level.stage.numbers[rows, columns], -1)
        pieces[:, referee.PATROL_OF] = np.where(creatures, creatures.cumsum() - 1, -1)
        return Game(pieces, self._rules, self._endings)


def _table(rows: list[tuple[int, int, int]]) -> Numbers:
    return np.array(rows, np.int64).reshape(-1, 3)
