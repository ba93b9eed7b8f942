"""What all three generators share: a shell, the sprites that its room is cast with, and where each can still go."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine.level import Cell
from game.engine.tiles import EXIT, START, Grid
from game.generators.vaults.rooms.description import Description, Sprite
from game.generators.vaults.rooms.dials import USUAL, RoomDials
from game.generators.vaults.rooms.habitats import FIXED, GARLANDS, Habitats, Site
from game.generators.vaults.rooms.plan import unframed
from game.generators.vaults.rooms.shell import Shell

LEAST_COVER, MOST_COVER = 0.05, 0.3
RICHES = 0.006
"""The cover that each notch of riches allows, beyond the least."""
MOST_FOES = 4
"""Of a harmful sprite that is a goal."""


class Placing(NamedTuple):
    sprite: Sprite
    site: Site


Furniture = tuple[Placing, ...]


class Furnisher:
    def __init__(self, shell: Shell, whole: Description, dials: RoomDials, rng: np.random.Generator) -> None:
        self.shell, self.dials, self.rng, self.habitats = shell, dials, rng, Habitats(shell)
        foes = sum(goal in whole.roles.harmful for goal in whole.roles.goals)
        self._hazards = max(math.ceil(dials.danger * (shell.plots + 1) / USUAL) - foes, 0)
        self._wants_danger = bool(dials.danger and whole.roles.harmful)
        self.description = whole.without(self._left_out(whole))
        self.roles = self.description.roles
        self.movable = [sprite for sprite in self.roles.placed if sprite.habitat not in FIXED]

    @property
    def suits(self) -> bool:
        """Whether the shell has sites for one of each sprite, two of a goal, the least cover, and any danger wanted."""
        roles, placed = self.roles, list[Placing]()
        sprites = dict.fromkeys(
            (roles.avatar, *roles.goals, *sorted(roles.placed, key=lambda each: len(self.habitats.of(each))))
        )
        if not all(self.put(placed, sprite) for sprite in sprites):
            return False
        for sprite in sprites:
            while self.put(placed, sprite, self.shell.start):
                pass
        covered = sum(len(site.cells) for _, site in placed) >= LEAST_COVER * self.shell.open_cells
        has_garlands = any(sprite.habitat in GARLANDS for sprite in roles.placed)
        goals = all(count(placed, goal) > limit + (goal in self.movable) for goal, limit in roles.goals.items())
        return (covered or not has_garlands) and goals and (bool(roles.harmful) or not self._wants_danger)

    def picture(self, furniture: Sequence[Placing]) -> Grid:
        picture = self.shell.picture.copy()
        for sprite, site in furniture:
            for column, row in site.cells:
                picture[row, column] = sprite.tile
        return picture

    def bare_picture(self, furniture: Sequence[Placing]) -> Grid:
        """As a vault takes it: out of its frame, and with neither start nor exit."""
        return unframed(self.picture([each for each in furniture if each.sprite.tile not in (START, EXIT)]))

    def pick[Item](self, items: Sequence[Item]) -> Item:
        return items[int(self.rng.random() * len(items))]

    def free_sites(self, placed: list[Placing], sprite: Sprite) -> list[Site]:
        if self.has_enough(placed, sprite):
            return []
        filled = claimed = 0
        for _, site in placed:
            filled, claimed = filled | site.filled, claimed | site.claimed
        return [site for site in self.habitats.of(sprite) if not (site.filled & claimed or site.claimed & filled)]

    def put(self, placed: list[Placing], sprite: Sprite, near: Cell | None = None) -> bool:
        """At any free site, or at the one nearest a cell. Returns whether there was one."""
        if sites := self.free_sites(placed, sprite):
            site = min(sites, key=lambda site: site.distance(near)) if near else self.pick(sites)
            placed.append(Placing(sprite, site))
        return bool(sites)

    def has_enough(self, placed: list[Placing], sprite: Sprite) -> bool:
        """Evolution would add pollen and danger without end, and a player has three hearts for the whole vault."""
        harmful, goals = self.roles.harmful, self.roles.goals
        alike = count(placed, sprite)
        if sprite.habitat in GARLANDS and sprite not in harmful:
            return alike >= (LEAST_COVER + RICHES * self.dials.riches) * self.shell.open_cells
        if sprite in goals:
            return sprite in harmful and alike >= goals[sprite] + MOST_FOES
        if sprite not in harmful:
            return alike > self.shell.plots * self.dials.riches // (USUAL + 1)
        present = [each.sprite for each in placed]
        hazards = sum(max(present.count(each), 1) for each in harmful if each not in goals)
        return bool(alike) and hazards >= self._hazards

    def _left_out(self, whole: Description) -> list[Sprite]:
        """A room with one of everything is like every other, so each draws a few sprites that it has sites for."""
        roles, variety = whole.roles, self.dials.variety
        needed = {roles.avatar, *roles.goals, *[each for each in roles.collectible if each.habitat in GARLANDS][:1]}
        extras = [roles.placed[index] for index in self.rng.permutation(len(roles.placed))]
        extras = [each for each in extras if each not in needed and self.habitats.of(each)]
        extras.sort(key=lambda each: each.habitat != "hollow")  # An empty hollow looks unfinished.
        hazards = [each for each in extras if each in roles.harmful][: min(self._hazards, (variety + 1) * 2 // 3)]
        toys = [each for each in extras if each not in roles.harmful]
        chosen = {*needed, *[*hazards, *toys][:variety]}
        return [each for each in roles.placed if each not in chosen]


def count(furniture: Sequence[Placing], sprite: Sprite) -> int:
    return sum(len(each.site.cells) for each in furniture if each.sprite is sprite)
