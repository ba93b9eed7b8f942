"""The one place where a draft is mended, proven, and passed or tried again."""

import dataclasses
from collections import Counter
from collections.abc import Callable

import msgspec

from game.base.errors import Unmet
from game.base.seeds import checked
from game.engine.level import Level, Origin
from game.generators.contract import Dials, Generator
from game.prover.mending import mend
from game.prover.proof import Proof, prove


@dataclasses.dataclass(frozen=True)
class Grown:
    level: Level
    proof: Proof | None
    """None for a raw draft."""
    attempts: int
    repaired_tiles: int


def raise_level(
    generator: Generator[Dials],
    dials: Dials,
    seed: int,
    raw: bool = False,
    watch: Callable[[Level], None] | None = None,
) -> Grown:
    """A level that a bot has won, with no dead end, or with `raw` the first draft as it is. Raises Unmet.

    `watch` sees each snapshot, and may raise to cancel.
    """
    seed = checked(seed)
    if reason := generator.conflict(dials):
        raise Unmet(reason)
    origin = Origin(generator.name, seed, msgspec.structs.asdict(dials))
    faults: Counter[str] = Counter()
    for attempt in range(generator.attempts):
        try:
            for snapshot in generator.grow(dials, seed, attempt):
                if watch:
                    watch(snapshot)
            draft = dataclasses.replace(snapshot, origin=origin)
            if raw:
                return Grown(draft, None, attempt + 1, 0)
            level = mend(draft)
            proof = prove(level, try_harder=False)
            if not proof.solvable or proof.dead_ends:
                raise Unmet("its dead ends cannot all be closed" if proof.solvable else "there is no gentle way out")
            if fault := generator.fault(dials, level, proof):
                raise Unmet(fault)
            return Grown(level, proof, attempt + 1, int((level.grids != draft.grids).any(axis=0).sum()))
        except Unmet as unmet:
            faults[str(unmet)] += 1
    raise Unmet(f"after {generator.attempts} attempts, {faults.most_common(1)[0][0]}")
