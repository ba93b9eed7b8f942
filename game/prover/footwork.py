"""A person on an errand: look, pause, pick a move, fumble it, notice, and look again."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from game.engine import tiles
from game.engine.level import Level
from game.engine.stage import FIRST, LAST, ROW
from game.engine.tick import run
from game.engine.world import JUMP, RECORD, TICKS_PER_SECOND, TILE, USE, Buttons, World
from game.prover.errands import Errand, Idea
from game.prover.hands import SLIPS, act
from game.prover.moves import BOUND, FAILED, LEAP, STROLL
from game.prover.paths import NEVER
from game.prover.perches import Numbers
from game.prover.rehearsal import AIM, BRAKING, BREATH, FOLLOW_THROUGH, HERE, ROOM, SEEN, Mind, choose, safe_for
from game.prover.survey import Survey

FEAR = 480
"""What losing a heart seems to cost, in ticks. It wears off while the player gets nowhere."""
NERVE = 5 * TICKS_PER_SECOND
TRIES = 3
"""How many clumsy tries at a move are pictured."""
WAITS = 3
GOOD_ENOUGH = 60
SIGHT = 4


@dataclass(frozen=True)
class Skill:
    """The defaults are for someone who has played few platformers. Times are in ticks."""

    delay: int = 15
    """From something going wrong to doing anything about it."""
    noise: float = 3.5
    """The standard deviation of the moment of each press and release."""
    hesitation: int = 45
    """The usual pause before a hard jump. Thinking at a lever takes a few of these."""
    seed_tries: int = 3
    """How many falls it takes to give up on a seed."""
    pollen_detour: int = 60
    """How far out of the way pollen is still worth fetching."""
    hint_after: int = 3 * 60 * TICKS_PER_SECOND
    """How long in a tomb without finding a seed, before asking for hints."""
    patience: int = 10 * 60 * TICKS_PER_SECOND
    """How long in one level before giving up."""


class Footwork:
    def __init__(self, survey: Survey, world: World, rng: np.random.Generator, skill: Skill) -> None:
        self.world, self.played = world, [np.empty(0, np.uint8)]
        self._survey, self._stage, self._rng, self._skill = survey, survey.level.stage, rng, skill
        self._mind = Mind(np.zeros(4, RECORD), *np.zeros((3, ROOM), np.uint8))
        self._pair, self._bytes = np.zeros(2, RECORD), cast(np.void, world)
        self._lively = _lively(survey.level)
        self._aim, self._faced = HERE, HERE

    @property
    def settled(self) -> bool:
        return bool(self.world.grounded or self.world.climbing) and not self.world.stung

    def press(self, *buttons: int) -> None:
        """Hold each of these for a tick."""
        self._play(np.array(buttons, np.uint8))

    def pause(self, hesitations: float) -> None:
        """Stand and think, but not for so long that something seen coming arrives."""
        ticks = round(hesitations * self._skill.hesitation * self._rng.lognormal(0, 0.4))
        self._look()
        margin = 2 * FOLLOW_THROUGH
        self._wait(safe_for(self._mind.worlds, self._stage, ticks + margin) - margin)

    def advance(self, errand: Errand, node: int, stalled: int) -> None:
        """Play some of the next move. `stalled` is the ticks since the goal last came nearer."""
        world, careful = self.world, 2 if self.world.hearts == 1 else 1
        fear = careful * FEAR * NERVE // (NERVE + stalled)
        if world.stung:
            self._faced = HERE
            self._wait(int(world.stung) + self._skill.delay + self._skill.hesitation)
        elif not self.settled:
            self._steer_down(errand, node, fear)
        elif errand.needs_use(node):
            self.pause(1)
            self.press(0, USE)
        else:
            via, aim, style = errand.next_move(node)
            if via != HERE and aim != self._faced:
                self._faced = aim
                self.pause(careful * errand.daunting(via, aim))
                if not self.settled:
                    return
            self._set_off(errand, node, errand.ideas(node, via, aim, style), fear, stalled)

    def hop(self, node: int, style: int) -> None:
        """Jump on the spot, for something overhead."""
        self._look()
        spot = node % self._survey.spots
        self._carry_out(*self._choose([(spot, spot, style, 0), (HERE, spot, style, 1)], 0, FEAR, GOOD_ENOUGH)[1:])

    def _set_off(self, errand: Errand, node: int, ideas: list[Idea], fear: int, stalled: int) -> None:
        spot, aim = node % self._survey.spots, ideas[0][AIM]
        on_track = self._survey.terrains[0].on_track
        ferried, lively = on_track[spot] or on_track[aim], self._lively[spot] or self._lively[aim]
        self._look()
        calm = (ferried or lively) and safe_for(self._mind.worlds, self._stage, 4 * BREATH) == 4 * BREATH
        # Where things move, a better moment may come, so long as it is safe to wait for it.
        bar = GOOD_ENOUGH + stalled // 10 if calm else NEVER
        best = self._choose(ideas, WAITS if ferried or lively else 0, fear, bar)
        if best[0] >= GOOD_ENOUGH and (not calm or stalled > NERVE if ferried else lively or best[2] == FAILED):
            ways = errand.ways_round(node, in_the_air=False)
            if calm or not (ferried or lively):
                ways = ways[errand.to_go[ways[:, AIM] + node - spot] < errand.to_go[node] + stalled // 10]
            other = self._choose(ways, 0, fear, best[0])
            best = other if other[2] != FAILED else best
        self._carry_out(*best[1:])

    def _steer_down(self, errand: Errand, node: int, fear: int) -> None:
        self._look()
        aim = self._aim
        ideas = [(HERE, aim, style, rank) for rank, style in enumerate((LEAP, BOUND, STROLL))] if aim != HERE else []
        if not self.world.held & JUMP:
            ideas = ideas[-1:]
        best = self._choose(ideas, 0, fear, NEVER)
        if best[0] >= fear // 2:
            other = self._choose(errand.ways_round(node, in_the_air=True), 0, fear, best[0])
            best = other if other[2] != FAILED else best
        if best[2] == FAILED:
            self.press(*[self.world.held] * (BREATH // 2))
        else:
            self._carry_out(*best[1:])

    def _look(self) -> None:
        """Moving things are seen as they were a moment ago, and the player allows for only some of that."""
        worlds, delay = self._mind.worlds, self._skill.delay
        worlds[SEEN] = self._bytes
        if not self.world.riding:
            worlds[SEEN].tick = max(self.world.tick - round(self._rng.normal(delay / 2, delay / 2)), 0)

    def _choose(self, ideas: list[Idea] | Numbers, waits: int, fear: int, bar: int) -> tuple[int, int, int]:
        """The cost of the best idea, its aim and its ticks."""
        table = np.array(ideas, np.int64).reshape(-1, 4)
        doubts = self._slips(TRIES * (2 if self.world.hearts == 1 else 1))
        doubts[:, SLIPS] *= 2
        doubts[0] = 0
        cost, idea, ticks = choose(self._mind, self._stage, table, waits, fear, doubts, bar)
        return cost, HERE if ticks == FAILED else int(table[idea, AIM]), ticks

    def _carry_out(self, aim: int, ticks: int) -> None:
        if ticks == FAILED:
            self._wait(2 * BREATH)
            return
        self._aim, (column, row) = aim, self._survey.cell(aim)
        to_spring = self._stage.grids[0, row + 1 : row + 2, column].tolist() == [tiles.SPRING]
        meant, pressed = self._mind.meant[: ticks + FOLLOW_THROUGH], self._mind.clumsy
        self._pair[0], self._pair[1] = self._bytes, self._mind.worlds[SEEN]
        striding = ticks > 3 * BRAKING and not (meant & JUMP).any() and abs(column - self.world.x // TILE) > 3
        due = len(meant) if to_spring else ticks - BRAKING * striding
        played = act(self._pair, self._stage, meant, due, to_spring, self._skill.delay, self._slips(1)[0], pressed)
        self._play(pressed[:played].copy())

    def _slips(self, moves: int) -> Numbers:
        return self._rng.normal(0, self._skill.noise, (moves, SLIPS + 1)).round().astype(np.int64)

    def _wait(self, ticks: int) -> None:
        self._play(np.zeros(max(ticks, 0), np.uint8))

    def _play(self, buttons: Buttons) -> None:
        before = self.world.tick
        run(self.world, self._stage, buttons)
        self.played.append(buttons[: self.world.tick - before])


def _lively(level: Level) -> list[bool]:
    """For each spot, whether a creature or its pips come near."""
    near = np.zeros((level.height + 1, level.width), np.bool_)
    for row, first, last in np.unique(level.stage.patrols[..., [ROW, FIRST, LAST]].reshape(-1, 3), axis=0).tolist():
        if row >= 0:
            near[max(row - 1, 0) : row + SIGHT + 2, max(first - SIGHT, 0) : last + SIGHT + 1] = True
    return cast(list[bool], near.ravel().tolist())
