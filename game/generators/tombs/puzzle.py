"""How good a puzzle one placement of start and levers makes, judged on the state graph.

A set of sites is one integer with a bit for each, which makes a judgement take about a microsecond.
"""

from typing import NamedTuple

from game.base.compile import helper, kernel
from game.prover.perches import Flags, Numbers

MAX_SITES = 63
MAX_PULLS = 10
SHY_VINES = 3
WORST = -(1 << 30)
SURE, POSSIBLE, SURE_BACKWARD, POSSIBLE_NO_PULL_BACK = range(4)
EACH_SHY_VINE = 8
ELBOW_ROOM = 9
"""Start, levers and exit should be this many tiles apart."""

# What a placement earns. A sound one is worth more than all the niceties together.
EACH_PULL, SOUND, DETOUR, PULL_BACK, CHOICE, EACH_LEVER, NO_SHORTCUT = 100, 450, 70, 240, 40, 25, 15
IN_VIEW, EACH_OPENING, EACH_SITE, EACH_STRANDED_LEVER, EACH_TRAP = 130, 110, 7, 12, 3


class Puzzle(NamedTuple):
    leads: Numbers
    """By kind of search, lever state and site: the sites that it leads to without a pull."""
    onto_vine: Numbers
    off_vine: Numbers
    """By kind of search, lever state and shaft: the sites that lead onto a shy vine there, and that it leads to."""
    apart: Numbers
    """Tiles between each two sites."""
    tangled: Flags
    """Whether one might cross between two shafts in mid-air, which the tables above would miss."""
    within: Numbers
    """Scratch. By kind of search, pulls and state: the sites reached. One more state holds their union."""
    buried: int
    """The sites that some states bury."""
    levers: int
    pulls: int


def good_enough(pulls: int) -> int:
    """About what a sound puzzle earns with a detour, a pull back and a choice of levers."""
    return (
        EACH_PULL * (pulls + 1)
        + SOUND
        + DETOUR
        + PULL_BACK
        + CHOICE
        + 4 * EACH_LEVER
        + 3 * EACH_OPENING
        + 15 * EACH_SITE
    )


@kernel
def anneal(puzzle: Puzzle, places: Numbers, best: Numbers, dice: Numbers) -> int:
    """Improve `places`, keeping the best in `best`.

    It holds the sites of the levers, start and exit, the set behind a detour, and each shy vine's shaft and habitat.
    Each row of `dice` proposes a change: which place, which site, and how much worse a result is still accepted.
    """
    score = top = WORST
    for turn in range(len(dice)):
        slot, site = dice[turn, 0], dice[turn, 1]
        was = places[slot]
        _swap_in(places, puzzle.levers, slot, site)
        proposed = _judge(puzzle, places)
        if proposed > top:
            top = proposed
            for index in range(len(places)):
                best[index] = places[index]
        if proposed >= score - dice[turn, 2]:
            score = proposed
        else:
            _swap_in(places, puzzle.levers, slot, was)
    return top


@helper
def _swap_in(places: Numbers, levers: int, slot: int, site: int) -> None:
    for other in range(levers + 1):
        if places[other] == site and slot <= levers:
            places[other] = places[slot]
    places[slot] = site


@helper
def _judge(puzzle: Puzzle, places: Numbers) -> int:
    levers, anywhere, within = puzzle.levers, 1 << puzzle.levers, puzzle.within
    for one in range(levers + 3, len(places), 2):
        for other in range(levers + 3, one, 2):
            if places[one + 1] & places[other + 1] and puzzle.tangled[places[one], places[other]]:
                return WORST
    start, handles = places[levers], 0
    for lever in range(levers):
        handles |= 1 << places[lever]
    for kind in range(SURE, POSSIBLE + 1):
        _explore(puzzle, places, kind, start)
    roamed = within[SURE, MAX_PULLS, anywhere]
    score = EACH_SITE * _count(roamed) + EACH_LEVER * _count(roamed & handles) - _crowding(puzzle, places, levers + 1)

    for slot in range(levers + 4, len(places), 2):
        score -= EACH_SHY_VINE * (places[slot] != 0)

    depth, exits = puzzle.pulls + 1, 0
    while depth and not exits:
        depth -= 1
        too_soon = within[POSSIBLE, depth - 1, anywhere] if depth else 0
        exits = within[SURE, puzzle.pulls + 1, anywhere] & ~too_soon & ~handles & ~(1 << start)
    if depth < puzzle.pulls or not exits:
        places[levers + 1], places[levers + 2] = _farthest(puzzle, places, exits), 0
        return score + EACH_PULL * depth

    _explore(puzzle, places, int(POSSIBLE_NO_PULL_BACK), start)
    for unwanted, bonus in ((within[POSSIBLE_NO_PULL_BACK, MAX_PULLS, anywhere], PULL_BACK), (puzzle.buried, IN_VIEW)):
        if exits & ~unwanted:
            exits &= ~unwanted
            score += bonus
    places[levers + 1] = _farthest(puzzle, places, exits)
    score += _crowding(puzzle, places, levers + 1) - _crowding(puzzle, places, levers + 2)
    for pulls in range(depth):  # Each pull should show the player something new, and best of all a lever.
        opened = within[SURE, pulls + 1, anywhere] & ~within[POSSIBLE, pulls, anywhere] & ~puzzle.buried
        score += EACH_OPENING * ((opened != 0) + (opened & handles != 0)) // 2 + 2 * min(_count(opened), 6)
    return score + EACH_PULL * (depth + 1) + _judge_routes(puzzle, places, handles)


@helper
def _judge_routes(puzzle: Puzzle, places: Numbers, handles: int) -> int:
    levers, anywhere, within = puzzle.levers, 1 << puzzle.levers, puzzle.within
    way_out, par = places[levers + 1], 0
    while not within[SURE, par, anywhere] >> way_out & 1:
        par += 1
    _explore(puzzle, places, int(SURE_BACKWARD), way_out)
    stranded = traps = safe = on_the_way = choice = 0
    for state in range(anywhere):
        winning = within[SURE_BACKWARD, MAX_PULLS, state]
        lost = within[POSSIBLE, MAX_PULLS, state] & ~winning
        stranded += _count(lost & (handles | 1 << places[levers]))
        traps |= lost
        safe |= within[SURE, MAX_PULLS, state] & winning
        for pulls in range(par + 1):
            ahead = within[SURE_BACKWARD, par - pulls, state]
            if within[POSSIBLE, pulls, state] & ahead:
                on_the_way |= within[POSSIBLE, pulls, state]
            if pulls < par and within[SURE, pulls, state] & ahead:
                choice |= _count(within[SURE, pulls, state] & handles) >= (3 if pulls else 2)
    places[levers + 2] = safe & ~on_the_way & ~handles & ~(1 << way_out)
    score = SOUND if not stranded else -min(EACH_STRANDED_LEVER * stranded, EACH_PULL)
    score += DETOUR * (places[levers + 2] != 0) + CHOICE * choice - EACH_TRAP * _count(traps)
    return int(score + NO_SHORTCUT * (par == 0 or not within[POSSIBLE, par - 1, anywhere] >> way_out & 1))


@helper
def _explore(puzzle: Puzzle, places: Numbers, kind: int, site: int) -> None:
    """Fill `within[kind]`, from a site in state 0 or, going backward, from that site in every state."""
    states, within = 1 << puzzle.levers, puzzle.within[kind]
    within[0, states] = 0
    for state in range(states):
        within[0, state] = _roam(puzzle, places, kind, state, site) if state == 0 or kind == SURE_BACKWARD else 0
        within[0, states] |= within[0, state]
    for pulls in range(1, MAX_PULLS + 1):
        for state in range(states + 1):
            within[pulls, state] = within[pulls - 1, state]
        for state in range(states):
            news = within[pulls - 1, state] & ~(within[pulls - 2, state] if pulls > 1 else 0)
            for lever in range(puzzle.levers if news else 0):
                if news >> places[lever] & 1 and not (kind == POSSIBLE_NO_PULL_BACK and state >> lever & 1):
                    opened = _roam(puzzle, places, kind, state ^ 1 << lever, places[lever])
                    within[pulls, state ^ 1 << lever] |= opened
                    within[pulls, states] |= opened


@helper
def _roam(puzzle: Puzzle, places: Numbers, kind: int, state: int, site: int) -> int:
    """The sites that a site leads to without a pull, by way of the shy vines that grow in this state."""
    sites, before = puzzle.leads[kind, state, site], 0
    while sites != before:
        before = sites
        for slot in range(puzzle.levers + 3, len(places), 2):
            if places[slot + 1] >> state & 1 and sites & puzzle.onto_vine[kind, state, places[slot]]:
                sites |= puzzle.off_vine[kind, state, places[slot]]
    return int(sites)


@helper
def _farthest(puzzle: Puzzle, places: Numbers, sites: int) -> int:
    """Of these sites, the one farthest from the start and from its nearest lever; -1 if there are none."""
    found, record = -1, -1
    for site in range(len(puzzle.apart)):
        if sites >> site & 1:
            nearest = ELBOW_ROOM
            for lever in range(puzzle.levers):
                nearest = min(nearest, puzzle.apart[site, places[lever]])
            if 8 * nearest + puzzle.apart[site, places[puzzle.levers]] > record:
                found, record = site, 8 * nearest + puzzle.apart[site, places[puzzle.levers]]
    return found


@helper
def _crowding(puzzle: Puzzle, places: Numbers, count: int) -> int:
    total = 0
    for one in range(count):
        for other in range(one):
            total += max(ELBOW_ROOM - puzzle.apart[places[one], places[other]], 0) ** 2
    return total


@helper
def _count(sites: int) -> int:
    count = 0
    while sites:
        sites &= sites - 1
        count += 1
    return count
