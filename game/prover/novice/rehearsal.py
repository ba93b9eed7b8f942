"""A person's sense of the margin: picture a few ways to make a move, each a little clumsily, and take the safest."""

from typing import NamedTuple

from game.base.compile import helper, kernel
from game.engine.movement import middle_row
from game.engine.stage import Stage
from game.engine.tick import step
from game.engine.tiles import EXIT, tile_at
from game.engine.world import DOWN, GRABBED, HURT, JUMP, UP, WON, Buttons, World, Worlds, tile_of
from game.prover.moves import FAILED, LONGEST_MOVE, STROLL, perform
from game.prover.novice.hands import SLIPS, blur, on_spring
from game.prover.paths import NEVER
from game.prover.perches import Numbers, cell_of

Idea = tuple[int, int, int, int]
VIA, AIM, STYLE, PRICE = range(4)
"""An idea: the spot to take off from or HERE, the spot to land on, the style, and how many ticks worse it seems."""
HERE = -1
SEEN, WAITED, READY, PICTURED = range(4)
"""The worlds of the mind's eye: as seen, after a wait, at the take-off, and as a move plays out."""
BRAKING = 6
"""The last ticks of a walk, which a running jump leaves out."""
FOLLOW_THROUGH = 24
"""A move is judged, and played if need be, for this long after it should have ended."""
REACH = 6
"""Up is held for this long after catching a vine, and twice as long before."""
BREATH = 14
MISS = 80
"""What coming down safely in the wrong place costs, in ticks."""
ROOM = 2 * LONGEST_MOVE + 1000


class Mind(NamedTuple):
    """Scratch space."""

    worlds: Worlds
    draft: Buttons
    clumsy: Buttons
    meant: Buttons


@kernel
def choose(
    mind: Mind, stage: Stage, ideas: Numbers, waits: int, fear: int, doubts: Numbers, bar: int
) -> tuple[int, int, int]:
    """Put in `mind.meant` the best of the ideas, begun now or after some breaths, if it costs less than `bar`.

    Harm costs `fear`, and each row of `doubts` is one clumsy try. Returns the cost, the idea and its ticks, or FAILED.
    """
    worlds, draft, chosen, length = mind.worlds, mind.draft, 0, FAILED
    worlds[WAITED] = worlds[SEEN]
    for waited in range(0, waits * BREATH + 1, BREATH):
        for idea in range(len(ideas)):
            for running in range(1 if ideas[idea, VIA] != HERE else 0, -1, -1):
                price = ideas[idea, PRICE] + waited // 2
                if price >= bar:
                    continue
                ticks = _draft(worlds, stage, ideas[idea], running, draft[waited:])
                if ticks == FAILED:
                    continue
                ticks += waited
                cost = price + _risk(mind, stage, ticks, ideas[idea, AIM], fear, doubts, bar - price)
                if cost < bar:
                    bar, chosen, length = cost, idea, ticks
                    for tick in range(ticks + FOLLOW_THROUGH):
                        mind.meant[tick] = draft[tick]
        for tick in range(waited, waited + BREATH):
            draft[tick] = 0
            step(worlds[WAITED], stage, _plain(0))
    return bar, chosen, length


@kernel
def safe_for(worlds: Worlds, stage: Stage, ticks: int) -> int:
    """How many of these ticks it seems that one could stand still, neither hurt nor dropped."""
    worlds[PICTURED] = worlds[SEEN]
    world = worlds[PICTURED]
    for tick in range(ticks):
        if step(world, stage, _plain(0)) & HURT or not (world.grounded or world.climbing):
            return tick
    return ticks


@helper
def _draft(worlds: Worlds, stage: Stage, idea: Numbers, running: int, draft: Buttons) -> int:
    """The buttons that would carry out an idea, were no creature to sting."""
    width, world, walked = stage.things.shape[1], worlds[READY], 0
    worlds[READY] = worlds[WAITED]
    world.shield = NEVER
    if idea[VIA] != HERE:
        worlds[PICTURED] = worlds[READY]
        column, row = cell_of(width, idea[VIA])
        walked = perform(worlds[PICTURED], stage, column, row, _plain(STROLL), _plain(0), draft)
        if walked <= running * BRAKING:
            return FAILED
        walked -= running * BRAKING
        for tick in range(walked):
            step(world, stage, draft[tick] & 0xFF)
    worlds[PICTURED] = worlds[READY]
    if not (world.grounded or world.climbing):
        worlds[PICTURED].held &= ~JUMP  # Or `perform` would let go, to jump afresh.
    column, row = cell_of(width, idea[AIM])
    ticks = perform(worlds[PICTURED], stage, column, row, idea[STYLE], _plain(0), draft[walked:])
    if ticks == FAILED:
        return FAILED
    _loosen(world, stage, draft[walked : walked + ticks + FOLLOW_THROUGH], ticks)
    return walked + ticks


@helper
def _loosen(world: World, stage: Stage, draft: Buttons, ticks: int) -> None:
    """Unlike the bot, a person does not hold down in mid-air, and reaches for a vine well before it comes."""
    grabbed = -1
    for tick in range(ticks):
        if not (world.grounded or world.climbing):
            draft[tick] &= 0xFF ^ DOWN
        if step(world, stage, draft[tick] & 0xFF) & GRABBED:
            grabbed = tick
    for tick in range(ticks, len(draft)):
        draft[tick] = 0
    if grabbed >= 0:
        for tick in range(max(grabbed - 2 * REACH, 0), grabbed + REACH):
            draft[tick] |= UP


@helper
def _risk(mind: Mind, stage: Stage, ticks: int, aim: int, fear: int, doubts: Numbers, bar: int) -> int:
    """The mean cost of the clumsy tries at the draft. It stops counting at `bar`."""
    world, total = mind.worlds[PICTURED], 0
    column, row = cell_of(stage.things.shape[1], aim)
    for doubt in range(len(doubts)):
        mind.worlds[PICTURED] = mind.worlds[SEEN]
        if not world.riding:
            world.tick = max(world.tick + doubts[doubt, SLIPS], 0)
        blur(mind.draft[: ticks + FOLLOW_THROUGH], world.held, doubts[doubt], mind.clumsy)
        events = 0
        for tick in range(ticks + FOLLOW_THROUGH):
            events = step(world, stage, mind.clumsy[tick] & 0xFF)
            if events & (HURT | WON) or (tick and on_spring(world, stage)):
                break
        if events & HURT:
            total += fear
        elif events & WON:
            total += 0 if tile_at(stage.things, column, row) == EXIT else fear // 2
        elif not (world.grounded or world.climbing):
            total += fear // 2
        elif not world.riding and (middle_row(world) != row or abs(tile_of(world.x) - column) > 2):
            total += 0 if world.climbing and tile_of(world.x) == column else MISS
        if total >= bar * len(doubts):
            return bar
    return total // len(doubts)


@helper
def _plain(constant: int) -> int:
    """Given a constant as it is, Numba would compile the whole tick again for just that value."""
    return constant + 0
