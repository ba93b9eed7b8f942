"""A recipe's level before it is finished: its first whole draft, or every step of its growth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.base.errors import BadInput, Hopeless, Unmet
from game.engine.level import Level
from game.engine.tiles import LETTERS
from game.engine.world import TICKS_PER_SECOND
from game.generators.steps import BRUSHES, UNPAINTED, Dab, Painted, Step, Watch
from game.nursery.gate import Grown, raise_level
from game.nursery.recipe import Recipe


@dataclass(frozen=True)
class Growing:
    steps: tuple[Step, ...]
    """Those of one attempt, and last the gate's word on it."""
    attempt: int
    level: Level | None
    """The proven level, or None if the dials or the paint allow none."""


def first_draft(recipe: Recipe, watch: Watch) -> Level:
    """Unproven, and as soon as it has its shape. Raises Unmet."""
    generator, model = recipe.generator, recipe.generator.model
    if reason := generator.conflict(recipe.dials, model):
        raise Unmet(reason)
    for attempt in range(generator.attempts):
        try:
            for step in generator.grow(recipe.dials, recipe.seed, attempt, model, UNPAINTED):
                watch(step)
                if step.whole:
                    break
        except Unmet as unmet:  # The gate would try again.
            if isinstance(unmet, Hopeless) or attempt + 1 == generator.attempts:
                raise
        else:
            break
    return step.level


def step_by_step(recipe: Recipe, painted: Painted = UNPAINTED, watch: Watch = lambda _: None) -> Growing:
    """Unpainted, the steps are of the attempt that passed the gate. Painted, they are of the one painted on."""
    generator, attempt = recipe.generator, painted.attempt
    if reason := generator.conflict(recipe.dials, generator.model):
        raise Unmet(reason)
    try:
        grown = raise_level(generator, recipe.dials, recipe.seed, watch=watch, painted=painted)
        attempt = attempt if painted.dabs else grown.attempts - 1
        level, word, placed = grown.level, proven(grown), grown.placed
        if grown.attempts - 1 != attempt:
            word = f"That draft failed, so this is another with your paint. {word}"
    except Unmet as unmet:
        level, word, placed = None, f"No level passed: {unmet}", ()
    steps: list[Step] = []
    try:
        for step in generator.grow(recipe.dials, recipe.seed, attempt, generator.model, painted):
            watch(step)
            steps.append(step)
    except Unmet:
        if not (steps or level):
            raise
    steps += [replace(step, curves=steps[-1].curves if steps else {}) for step in placed]
    return Growing(
        (*steps, Step.of(level or steps[-1].level, word, steps[-1].curves if steps else None)), attempt, level
    )


def paint_of(rows: Iterable[tuple[int, int, int, str]], on: Growing) -> Painted:
    """From a step's number, a column, a row and a tile's letter, for each cell. Raises BadInput."""
    brushes, dabs = {LETTERS[tile]: tile for tile in BRUSHES}, []
    for number, column, row, letter in rows:
        if number not in range(len(on.steps) - 1):
            raise BadInput(f"paint: step {number!r} is not from 0 to {len(on.steps) - 2}")
        level = on.steps[number].level
        if column not in range(level.width) or row not in range(level.height):
            raise BadInput(f"paint: column {column!r}, row {row!r} is outside the {level.width}×{level.height} level")
        if letter not in brushes:
            raise BadInput(f"paint: {letter!r} is not one of {' '.join(brushes)}")
        dabs.append(Dab(number, column, row, brushes[letter]))
    return Painted(tuple(dabs), on.attempt)


def proven(grown: Grown) -> str:
    """What the gate found and did, in a line."""
    assert grown.proof and grown.proof.ticks
    facts = [f"Proven: a bot wins in {grown.proof.ticks / TICKS_PER_SECOND:.0f} s", "no dead ends"]
    facts += [f"par {grown.proof.par}"] * bool(grown.level.levers)
    facts += [f"attempt {grown.attempts}"] * (grown.attempts > 1)
    facts += [f"{grown.repaired_tiles} tile{'s' * (grown.repaired_tiles > 1)} mended"] * bool(grown.repaired_tiles)
    return " · ".join(facts)
