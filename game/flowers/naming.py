"""A species' clue and name, from the looks of its members."""

import functools
import itertools
import tomllib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.base.paths import shipped
from game.flowers.features import Looks
from game.flowers.genome import PETALS
from game.flowers.palette import WHEEL, nearest

COLOURS = tuple(WHEEL)
FORMS = ("round", "tapered", "spiky")
FORM_BOUNDS = (0.36, 0.64)
WORDS = ("four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen", "fourteen")
NUMBERS = dict(enumerate(WORDS, PETALS[0]))
MOST = 0.8  # Well over half, because a clue fitted to some fifty members flatters them.


class Span(NamedTuple):
    """Neighbouring values of one aspect, and the words for them."""

    values: tuple[int, ...]
    words: str


class Clue(NamedTuple):
    petals: Span
    colour: Span
    form: Span

    def __str__(self) -> str:
        return ", ".join(span.words for span in self if span.words)


def aspects(seen: Looks) -> tuple[int, int, int]:
    """The petal count, and places in COLOURS and FORMS."""
    form = sum(seen.spikiness > bound for bound in FORM_BOUNDS)
    return seen.petals, nearest(seen.hue), form


def clue_for(members: Sequence[Looks]) -> Clue:
    """The narrowest description that is wholly true of most members."""
    table = np.array([aspects(member) for member in members])
    choices = [
        [(span, fits) for span in spans if (fits := np.isin(column, span.values)).mean() >= MOST]
        for spans, column in zip((_petal_spans(), _colour_spans(), _form_spans()), table.T, strict=True)
    ]

    def fault(choice: tuple[tuple[Span, np.ndarray], ...]) -> tuple[bool, float, float]:
        (petals, colour, form), fits = zip(*choice, strict=True)
        share = float(np.logical_and.reduce(fits).mean())
        vagueness = 2.5 * np.log((max(petals.values) + 1) / min(petals.values)) + len(colour.values) + len(form.values)
        return share < MOST, vagueness, -share

    return Clue(*(span for span, _ in min(itertools.product(*choices), key=fault)))


def describes(clue: str, seen: Looks) -> bool:
    """Whether every part of a clue is true of a flower."""
    spans = _petal_spans(), _colour_spans(), _form_spans()
    true = {
        span.words for value, some in zip(aspects(seen), spans, strict=True) for span in some if value in span.values
    }
    return true.issuperset(clue.split(", "))


def names_for(specimens: Sequence[Looks]) -> list[str]:
    """A colour word and a form word for each, using the words evenly and no pair twice."""
    words = tomllib.loads(shipped("assets/species.toml").read_text(encoding="utf-8"))
    used: Counter[str] = Counter()
    names: list[str] = []
    for petals, colour, form in map(aspects, specimens):
        fullness = (petals > 5) + (petals > 8)
        pairs = itertools.product(words["colours"][COLOURS[colour]], words["forms"][FORMS[form]][fullness])
        free = (pair for pair in pairs if " ".join(pair) not in names)
        pair = min(free, key=lambda pair: used[pair[0]] + used[pair[1]])
        used.update(pair)
        names.append(" ".join(pair))
    return names


@functools.cache
def _petal_spans() -> list[Span]:
    spans = [Span((count,), f"{word} petals") for count, word in NUMBERS.items()]
    for low, high in itertools.combinations(NUMBERS, 2):
        joint = "or" if high == low + 1 else "to"
        spans.append(Span(tuple(range(low, high + 1)), f"{NUMBERS[low]} {joint} {NUMBERS[high]} petals"))
    return spans


@functools.cache
def _colour_spans() -> list[Span]:
    spans = [Span((place,), name) for place, name in enumerate(COLOURS)]
    for first, length in itertools.product(range(len(COLOURS)), range(2, len(COLOURS) + 1)):
        places = tuple((first + step) % len(COLOURS) for step in range(length))
        spans.append(Span(places, f"{COLOURS[first]} {'or' if length == 2 else 'to'} {COLOURS[places[-1]]}"))
    return spans


def _form_spans() -> list[Span]:
    single = [Span((place,), name) for place, name in enumerate(FORMS)]
    return [*single, Span((0, 1), "soft-tipped"), Span((1, 2), "pointed"), Span((0, 1, 2), "")]
