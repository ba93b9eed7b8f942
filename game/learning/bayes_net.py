"""A small discrete Bayes net: tables by weighted counting, and exact inference by enumeration."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]
Evidence = Mapping[str, int | Sequence[int]]
"""For each observed variable, its state or the states that it may be in."""


class Variable(NamedTuple):
    states: int
    parents: tuple[str, ...] = ()


Structure = Mapping[str, Variable]


def table_shape(structure: Structure, name: str) -> tuple[int, ...]:
    return tuple(structure[each].states for each in (*structure[name].parents, name))


@dataclass(frozen=True, eq=False)
class BayesNet:
    structure: Structure
    tables: Mapping[str, Chances]
    """Each variable's chances, by the states of its parents and then its own."""

    @staticmethod
    def fit(structure: Structure, cases: Sequence[Sequence[int]], weights: Sequence[float], prior: float) -> BayesNet:
        """A case gives every variable's state, in order. Each row of a table begins with `prior` cases.

        Those are spread as the variable is overall, so that a row without cases is still a fair guess.
        """
        columns = dict(zip(structure, np.array(cases).T, strict=True))
        tables = {}
        for name, variable in structure.items():
            counts = np.zeros(table_shape(structure, name))
            np.add.at(counts, tuple(columns[each] for each in (*variable.parents, name)), weights)
            overall = counts.reshape(-1, variable.states).sum(axis=0) + prior
            counts += prior * overall / overall.sum()
            tables[name] = counts / counts.sum(axis=-1, keepdims=True)
        return BayesNet(structure, tables)

    def posterior(self, name: str, evidence: Evidence) -> Chances:
        """The chance of each state of a variable, given what is observed of any, itself included."""
        joint, asked = self._joint, list(self.structure).index(name)
        for axis, each in enumerate(self.structure):
            if each in evidence and each != name:
                joint = joint.take(np.atleast_1d(evidence[each]), axis)
        chances: Chances = joint.sum(axis=tuple(axis for axis in range(joint.ndim) if axis != asked))
        if name in evidence:
            chances *= np.bincount(np.atleast_1d(evidence[name]), minlength=len(chances))
        return chances / float(chances.sum())

    def sample(self, name: str, evidence: Evidence, rng: np.random.Generator) -> int:
        return draw(self.posterior(name, evidence), rng)

    @cached_property
    def _joint(self) -> Chances:
        axes = {name: axis for axis, name in enumerate(self.structure)}
        factors: list[Any] = [
            part
            for name, variable in self.structure.items()
            for part in (self.tables[name], [axes[each] for each in (*variable.parents, name)])
        ]
        return np.asarray(np.einsum(*factors, list(axes.values())))


def draw(weights: Chances | Sequence[float], rng: np.random.Generator) -> int:
    """An index, in proportion to its weight."""
    totals = np.cumsum(weights)
    return int(totals.searchsorted(rng.random() * totals[-1], "right"))
