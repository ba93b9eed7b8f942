"""The one place where a draft is repaired, proven, and passed or tried again."""

import dataclasses
import math
from collections import Counter

import msgspec

from game.base.errors import Hopeless, Unmet
from game.base.seeds import checked
from game.engine.level import Level, Origin
from game.engine.world import TICKS_PER_SECOND
from game.generators.contract import Generator
from game.generators.placement.dials import USUAL
from game.generators.placement.placing import Placing
from game.generators.steps import UNPAINTED, Painted, Step, Watch
from game.prover.proof import Proof, prove
from game.prover.repair import changed_tiles, repair_draft
from game.prover.survey import gentle_survey

GRACE = 1.1
"""The time to beat, as a multiple of the bot's."""


@dataclasses.dataclass(frozen=True)
class Grown:
    level: Level
    proof: Proof | None
    """None for a raw draft."""
    attempts: int
    repaired_tiles: int
    placed: tuple[Step, ...] = ()
    """The steps of placement, which comes after repair, when it is known what can be reached."""


def raise_level[Dials: msgspec.Struct](
    generator: Generator[Dials],
    dials: Dials,
    seed: int,
    raw: bool = False,
    watch: Watch | None = None,
    painted: Painted = UNPAINTED,
) -> Grown:
    """A level that a bot has won, with no dead end, or with `raw` the first draft as it is. Raises Unmet.

    A painted level has no origin, since its dials and seed alone would not grow it again.
    """
    seed = checked(seed)
    model = generator.model
    if reason := generator.conflict(dials, model):
        raise Unmet(reason)
    origin = Origin(generator.name, seed, msgspec.structs.asdict(dials), generator.fingerprint)
    treasure = getattr(dials, "treasure", 0) or USUAL * bool(generator.placer)
    faults: Counter[str] = Counter()
    for attempt in range(painted.attempt, painted.attempt + generator.attempts):
        try:
            for step in generator.grow(dials, seed, attempt, model, painted):
                if watch:
                    watch(step)
            draft = dataclasses.replace(step.level, origin=None if painted.dabs else origin)
            if raw:
                return Grown(draft, None, attempt + 1, 0)
            repaired = repair_draft(draft)
            if not gentle_survey(repaired).has_route:
                raise Unmet("there is no gentle way out")
            level = generator.adorn(dials, repaired, seed)
            placed = tuple(Placing(level, generator.placer).steps(treasure, seed)) if treasure else ()
            level = placed[-1].level if placed else level
            proof = prove(level, try_harder=False)
            if not proof.solvable or proof.dead_ends:
                raise Unmet("its dead ends cannot all be closed" if proof.solvable else "there is no gentle way out")
            if fault := generator.fault(dials, level, proof):
                raise Unmet(fault)
            if level.style and proof.ticks:
                level = dataclasses.replace(level, time_to_beat=math.ceil(proof.ticks * GRACE / TICKS_PER_SECOND))
            return Grown(level, proof, attempt + 1, changed_tiles(draft, repaired), placed)
        except Hopeless:
            raise
        except Unmet as unmet:
            faults[str(unmet)] += 1
    raise Unmet(f"after {generator.attempts} attempts, {faults.most_common(1)[0][0]}")
