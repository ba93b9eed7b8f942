"""What all generators of wilds share. Each supplies only a way to fill a course's screens with tiles."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.base.errors import Unmet
from game.base.seeds import stream
from game.engine.level import STYLES, Level
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Generator, Learner, Setting
from game.generators.steps import Painted, Step
from game.generators.wilds.course import Course, plan_course
from game.generators.wilds.dials import WildDials, style_of
from game.generators.wilds.side_path import add_side_path
from game.generators.wilds.surroundings import half_made, is_underground, rows_added, surround, trimmed
from game.generators.wilds.waymarks import waymark
from game.prover.plodder import plod
from game.prover.survey import gentle_survey


class Told(NamedTuple):
    """A picture from a method that does not go screen by screen, and so says what it has done."""

    picture: Grid
    caption: str
    curves: Mapping[str, Sequence[float]] = {}
    trail: Grid | None = None
    """As in a Step, but of the picture's shape."""
    haze: Grid | None = None
    thread: Grid | None = None


type Fill[Dials: WildDials] = Callable[[Dials, Course, Model, int, int, Painted], Iterator[Grid | Told]]
"""From dials, course, model, seed, attempt and paint: a new picture of the course's shape after each screen."""

NEEDS_SKILL = 4
"""From this difficulty up, holding forward and jumping must not be enough."""
ATTEMPTS = 30


def wild_generator[Dials: WildDials](
    name: str,
    summary: str,
    struct: type[Dials],
    fill: Fill[Dials],
    learner: Learner[Any],
    presets: Mapping[str, Mapping[str, Setting]],
) -> Generator[Dials]:
    def grow(dials: Dials, seed: int, attempt: int, model: Model | None, painted: Painted) -> Iterator[Step]:
        assert model
        course = plan_course(dials, style_of(dials, model.notes.styles), seed)
        on_course = painted.lowered(-rows_added(course, dials.length))
        for number, made in enumerate(fill(dials, course, model, seed, attempt, on_course)):
            told = made if isinstance(made, Told) else Told(made, f"Screen {number + 1} of {len(course.screens)}")
            picture = told.picture
            sketch = partial(half_made, on_course.over(picture, number), course, dials.length)
            trail, haze, thread = (
                None if marks is None else trimmed(marks, course, dials.length, lid=0)
                for marks in (told.trail, told.haze, told.thread)
            )
            yield Step(sketch, told.caption, told.curves, trail=trail, haze=haze, thread=thread)
        yield Step.of(surround(picture, course, dials.length, painted), "A floor, a start and a way out", told.curves)

    return Generator(name, struct, presets, summary, grow, _conflict, ATTEMPTS, _adorn, learner=learner)


def _adorn(dials: WildDials, level: Level, seed: int) -> Level:
    assert level.style
    course = plan_course(dials, level.style, seed)
    if dials.difficulty >= NEEDS_SKILL and dials.length >= 100 and plod(level).won:
        raise Unmet(f"the level is too easy; set difficulty under {NEEDS_SKILL}, or train on harder levels")
    survey = gentle_survey(level)
    return add_side_path(waymark(survey, course), survey, is_underground(course), stream(seed, "side path"))


def _conflict(dials: WildDials, model: Model | None) -> str | None:
    assert model
    if not model.notes.styles:
        raise model.damaged("it names no style")
    known = [STYLES[number] for number in model.notes.styles]
    if strange := [name for name in STYLES if getattr(dials, name) and name not in known]:
        return f"this model has seen no {strange[0]}, only {' and '.join(known)}; set {strange[0]}=0"
    return None
