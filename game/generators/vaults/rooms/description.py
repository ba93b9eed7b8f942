"""A game as GVG-LG describes one: sprites, interactions and end conditions. The generators know nothing else of it."""

import dataclasses
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.world import EVENTS

Sort = Literal["avatar", "npc", "resource", "portal", "static", "moving"]
Habitat = Literal[
    "entrance",
    "doorway",
    "wall",
    "floor",
    "long floor",
    "hollow",
    "trail",
    "shelf",
    "air",
    "overhead",
    "socket",
    "step",
]
Effect = Literal["block", "hurt", "remove", "toss"]

REMOVED_BY = {"o": "pollen", "*": "seed", "?": "burst", "b": "stomped", ">": "won"}
"""The tiles that the engine can take away, and the event by which it says so."""
UNPLACEABLE = ".L!kD~:"


@dataclass(frozen=True, eq=False)
class Sprite:
    name: str
    letter: str
    """The level mapping: its tile in a level file."""
    sort: Sort
    habitat: Habitat
    """Where it can be. The paper's games are seen from above, and have no need of this."""
    roams: int = 0
    """How many cells to either side it can do harm."""

    @property
    def tile(self) -> int:
        return tiles.LETTERS.index(self.letter)


@dataclass(frozen=True)
class Interaction:
    """What happens when the avatar meets a sprite."""

    sprite: str
    event: str
    """The engine's name for it."""
    effect: Effect
    score: int = 0


@dataclass(frozen=True)
class Ending:
    """The game ends when no more than `limit` of a sprite are left."""

    sprite: str
    win: bool = True
    limit: int = 0


@dataclass(frozen=True)
class Roles:
    """The paper's analysis. Each sprite is in one of the first five, and may be a goal as well."""

    avatar: Sprite
    solid: tuple[Sprite, ...]
    harmful: tuple[Sprite, ...]
    collectible: tuple[Sprite, ...]
    other: tuple[Sprite, ...]
    goals: dict[Sprite, int]
    """How many of each must be outnumbered for the game not to be over at once."""
    priority: dict[Sprite, int]
    """How many rules name each."""

    @property
    def placed(self) -> tuple[Sprite, ...]:
        """All but the solid ones, of which the shell is made."""
        return self.avatar, *self.harmful, *self.collectible, *self.other


@dataclass(frozen=True)
class Description:
    """Raises BadInput if the engine could not play it."""

    sprites: tuple[Sprite, ...]
    interactions: tuple[Interaction, ...]
    endings: tuple[Ending, ...]

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise BadInput(f"in the room's description, {fault}")

    @cached_property
    def by_name(self) -> dict[str, Sprite]:
        return {sprite.name: sprite for sprite in self.sprites}

    @cached_property
    def roles(self) -> Roles:
        sorted_out: dict[str, list[Sprite]] = {
            role: [] for role in ("avatar", "solid", "harmful", "collectible", "other")
        }
        for sprite in self.sprites:
            sorted_out[self._role(sprite)].append(sprite)
        avatar = sorted_out.pop("avatar")[0]
        named = [each.sprite for each in self.interactions] + [each.sprite for each in self.endings]
        return Roles(
            avatar,
            **{role: tuple(sprites) for role, sprites in sorted_out.items()},
            goals={self.by_name[each.sprite]: each.limit for each in self.endings if each.sprite != avatar.name},
            priority={sprite: max(named.count(sprite.name), 1) for sprite in self.sprites},
        )

    def without(self, sprites: Collection[Sprite]) -> Description:
        names = {sprite.name for sprite in sprites}
        return dataclasses.replace(
            self,
            sprites=tuple(each for each in self.sprites if each.name not in names),
            interactions=tuple(each for each in self.interactions if each.sprite not in names),
        )

    def _effects(self, name: str) -> set[str]:
        return {each.effect for each in self.interactions if each.sprite == name}

    def _role(self, sprite: Sprite) -> str:
        effects = self._effects(sprite.name)
        if sprite.sort == "avatar":
            return "avatar"
        if sprite.sort == "static" and effects == {"block"}:
            return "solid"
        return "harmful" if "hurt" in effects else "collectible" if "remove" in effects else "other"

    def _fault(self) -> str | None:
        for sprite in self.sprites:
            if len(sprite.letter) != 1 or sprite.letter not in tiles.LETTERS or sprite.letter in UNPLACEABLE:
                return f"{sprite.name}: {sprite.letter!r} is not a tile that a room can hold"
            for value, known in ((sprite.sort, get_args(Sort)), (sprite.habitat, get_args(Habitat))):
                if value not in known:
                    return f"{sprite.name}: {value!r} is not one of {', '.join(known)}"
        if not len(self.sprites) == len(self.by_name) == len({sprite.letter for sprite in self.sprites}):
            return "two sprites share a name or a letter"
        if [(each.letter, each.habitat) for each in self.sprites if each.sort == "avatar"] != [("@", "entrance")]:
            return "there must be one avatar: '@', at the entrance"
        if strangers := {each.sprite for rules in (self.interactions, self.endings) for each in rules} - {
            *self.by_name
        }:
            return f"a rule names {min(strangers)!r}, which is no sprite"
        for rule in self.interactions:
            for word, words in ((rule.event, tuple(EVENTS)), (rule.effect, get_args(Effect))):
                if word not in words:
                    return f"{rule.sprite}: {word!r} is not one of {', '.join(words)}"
            if rule.effect == "remove" and REMOVED_BY.get(self.by_name[rule.sprite].letter) != rule.event:
                return f"{rule.sprite}: the engine does not remove it on {rule.event!r}"
        for ending in self.endings:
            if self.by_name[ending.sprite].sort != "avatar" and "remove" not in self._effects(ending.sprite):
                return f"an ending counts {ending.sprite}, which nothing removes"
        return None if any(ending.win for ending in self.endings) else "no ending is a win"
