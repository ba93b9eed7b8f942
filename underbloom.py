"""Underbloom's Python API. Everything under `game` is internal.

Bad arguments and malformed files raise `BadInput`; dials that no level fits raise `Unmet`.
"""

import datetime
import importlib.util
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.analysis import comparison, metrics
from game.base.errors import BadInput, Unmet
from game.base.files import refuse_overwrite, write_output
from game.base.seeds import checked, stream
from game.campaign.charms import quill_training
from game.campaign.charms.cards import Card, wish_for
from game.campaign.charms.deck import OWN_DECK, read_deck
from game.campaign.charms.quill import Quill, own_quill
from game.campaign.journey import Route
from game.campaign.players import PLAYERS
from game.campaign.routes import daily_route, route_of
from game.campaign.scouting import Storey, foresee, scout
from game.campaign.simulation import Campaign, Report
from game.campaign.tales.plot import Plot
from game.campaign.tales.shelf import plot_of, shelf
from game.campaign.trials.kinds import new_trial, play_trials
from game.campaign.trials.puzzle import Move
from game.campaign.trials.trial import Run, Trial
from game.campaign.visions import Vision
from game.engine import tick
from game.engine import world as worlds
from game.engine.level import Level
from game.engine.world import EVENTS, Buttons, World, belongs, copy_world, state_hash
from game.flowers import breeding, experiment, mesh, painting, pressing, sorting
from game.flowers.experiment import Experiment
from game.flowers.genome import Flower
from game.flowers.lenses import Lens
from game.flowers.mesh import Mesh
from game.flowers.sorting import FlowerChart
from game.flowers.species import Species, chart
from game.formats.legends import read_legend
from game.formats.level_files import parse_any_level, read_any_level
from game.formats.level_text import level_text as text_of
from game.formats.model_file import Model, model_bytes, read_model
from game.formats.replay_text import button_bits, parse_replay, read_replay, replay_text
from game.generators.corpus import Corpus, own_corpus, own_levels
from game.generators.steps import Step
from game.generators.vaults.layouts.dials import LONE
from game.generators.vaults.layouts.drawing import layout_text
from game.generators.vaults.layouts.layout import Layout
from game.generators.vaults.layouts.planning import plan_layout
from game.generators.wilds.studio import Segment, Studio
from game.generators.wilds.wfc.plain import collapse
from game.nursery.codes import code_of, read_code
from game.nursery.gate import raise_level
from game.nursery.recipe import Recipe
from game.nursery.registry import generator_named, learner_named, model_for
from game.prover import proof
from game.prover.proof import Proof
from game.prover.repair import repair as repaired
from game.ui.level_export import export_level
from game.workshop.aids.compressing import compress
from game.workshop.aids.continuing import suggest
from game.workshop.aids.critique import Critique, Finding, critique
from game.workshop.aids.furnishing import furnish
from game.workshop.aids.proposals import Proposal
from game.workshop.aids.redrawing import complete, morph, restyle
from game.workshop.aids.repairing import repairs
from game.workshop.draft import Draft, blank_level, checked_level
from game.workshop.growing import paint_of, step_by_step
from game.workshop.ranges.points import Point
from game.workshop.ranges.survey import Range, survey_range
from game.workshop.ranges.target import Target
from game.workshop.ranges.tuning import Tuner, Tuning
from game.workshop.sheet import Region
from game.workshop.verdict import Verdict
from game.workshop.verdict import judge as verdict_on
lazy from game.cli.leaderboard_work import save_entries
lazy from game.cli.range_work import write_range
lazy from game.formats.frames.reading import read_film
lazy from game.ui.chart_poster import poster
lazy from game.ui.filming import film_level
lazy from game.workshop.leaderboard.judging import Contest, Entry, ranked

__all__ = [
    "BadInput",
    "Card",
    "Critique",
    "Draft",
    "Entry",
    "Experiment",
    "Finding",
    "Flower",
    "FlowerChart",
    "Layout",
    "Level",
    "Mesh",
    "Model",
    "Move",
    "Plot",
    "Point",
    "Proof",
    "Proposal",
    "Range",
    "Region",
    "Report",
    "Run",
    "Segment",
    "Species",
    "Step",
    "Storey",
    "Studio",
    "Trial",
    "Tuning",
    "Unmet",
    "Verdict",
    "Vision",
    "World",
    "blank_level",
    "breed",
    "check",
    "classify",
    "collapse",
    "compare",
    "complete",
    "compress",
    "copy_world",
    "critique",
    "daily_descent",
    "descent",
    "export_flower",
    "expressive_range",
    "film",
    "from_code",
    "furnish",
    "generate",
    "judge",
    "layout",
    "layout_text",
    "leaderboard",
    "learn_tale",
    "level_text",
    "load_chart",
    "load_deck",
    "load_flower",
    "load_frames",
    "load_level",
    "load_model",
    "load_replay",
    "measure",
    "morph",
    "new_trial",
    "new_world",
    "paint",
    "parse_level",
    "parse_replay",
    "play_trials",
    "repair",
    "repairs",
    "replay",
    "replay_text",
    "restyle",
    "sample_flower",
    "save_chart",
    "save_charts",
    "save_flower",
    "save_leaderboard",
    "save_level",
    "save_model",
    "save_range",
    "sculpt",
    "share_code",
    "simulate",
    "state_hash",
    "step",
    "steps",
    "suggest",
    "tales",
    "three_charts",
    "train",
    "train_chart",
    "train_quill",
    "tune",
    "vision",
    "win_with_seeds",
    "write_charm",
]

Place = str | PathLike[str]

if importlib.util.find_spec("gymnasium"):
    importlib.import_module("game.env")  # So that `gymnasium.make("underbloom:Underbloom-v0")` finds it.


def generate(
    name: str = "tomb",
    seed: int = 0,
    *,
    preset: str | None = None,
    raw: bool = False,
    model: Model | Place | None = None,
    **dials: float | str,
) -> Level:
    """A level that a bot has won, with no dead ends. `raw` gives the draft, unrepaired and unproven."""
    recipe = _recipe(name, model, dials, preset, seed)
    return raise_level(recipe.generator, recipe.dials, recipe.seed, raw).level


def layout(
    seed: int = 0, *, preset: str | None = None, model: Model | Place | None = None, **dials: float | str
) -> Layout:
    """A vault's floor plan: evolved or, with plan="learned" or a model, sampled from a Bayes net."""
    learned = None if model is None else model_for("vault", model if isinstance(model, Model) else Path(model))
    return plan_layout(LONE.tune(dials, preset), checked(seed), learned).layout


def steps(
    name: str = "tomb",
    seed: int = 0,
    *,
    paint: Iterable[tuple[int, int, int, str]] = (),
    preset: str | None = None,
    model: Model | Place | None = None,
    **dials: float | str,
) -> tuple[Step, ...]:
    """Each step of a level's growth, ending with the proven level. `paint` is rows of step, column, row and letter."""
    recipe = _recipe(name, model, dials, preset, seed)
    growing = step_by_step(recipe)
    if (painted := paint_of(paint, growing)).dabs:
        growing = step_by_step(recipe, painted)
    if not growing.level:
        raise Unmet(growing.steps[-1].caption)
    return growing.steps


def share_code(level: Level) -> str:
    """The short code of a level that `generate` grew."""
    return str(code_of(checked_level(level)))


def from_code(code: str, *, model: Model | Place | None = None, exact: bool = True) -> Level:
    """The level that a code was made from. If this version or model grows another, `exact` makes that Unmet."""
    models = [] if model is None else [model if isinstance(model, Model) else load_model(model)]
    level = (shared := read_code(code).using(models)).grow()
    if exact and (doubt := shared.doubt(level)):
        raise Unmet(f"{doubt}; pass exact=False to have it anyway")
    return level


def train(
    name: str,
    levels: Iterable[Level] | Iterable[Place] | None = None,
    seed: int = 0,
    *,
    preset: str | None = None,
    replays: Iterable[Buttons | str | None] | None = None,
    progress: Callable[[float], None] = lambda _: None,
    **settings: float | str,
) -> Model:
    """A model for the named generator, learned from these levels or from ours. `progress` hears the share done.

    For lstm, `replays` has a player's win of each level, or None.
    The vault learns from dungeon graphs instead: give the paths of DOT files or of folders.
    """
    learner = learner_named(name)
    chosen = (learner.tune if replays is None else learner.tune_for_runs)(settings, preset)
    if learner.study:
        return learner.study([] if levels is None else _paths(levels), progress)
    if levels is None and replays is None:
        return learner.fit(own_corpus(), chosen, checked(seed), progress)
    named = _named(levels or ())
    return learner.fit(
        Corpus.of(named, {} if replays is None else _runs(named, replays)), chosen, checked(seed), progress
    )


def compare(levels: Iterable[Level], examples: Iterable[Level] | None = None) -> dict[str, float]:
    """How like the examples, or our own levels, these are: energy distance, tile-pattern divergence, share copied."""
    return comparison.compare(_levels(levels), own_levels().values() if examples is None else _levels(examples))


def expressive_range(
    name: str = "tomb",
    count: int = 500,
    seed: int = 0,
    *,
    preset: str | None = None,
    model: Model | Place | None = None,
    examples: Iterable[Level] | None = None,
    jobs: int = 1,
    progress: Callable[[float], None] = lambda _: None,
    **dials: float | str,
) -> Range:
    """The levels of `count` seeds, and the examples, or our own levels if it learned from those, all measured."""
    named = None if examples is None else _named(examples)
    return survey_range(_recipe(name, model, dials, preset, seed), count, named, jobs, progress)


def tune(
    name: str,
    region: Mapping[str, tuple[float, float]],
    seed: int = 0,
    *,
    hold: Iterable[str] = (),
    count: int = 100,
    budget: int = 600,
    preset: str | None = None,
    model: Model | Place | None = None,
    jobs: int = 1,
    progress: Callable[[float], None] = lambda _: None,
    **dials: float | str,
) -> Tuning:
    """Dials whose levels land in a region, such as {"density": (0.2, 0.3)}, tested on `count` fresh seeds."""
    held = hold.split() if isinstance(hold, str) else list(hold)
    return Tuner(_recipe(name, model, dials, preset, seed), Target.of(region), held, budget, count, jobs).finish(
        progress
    )


def save_range(plotted: Range, path: Place, x: str = "density", y: str = "leniency", *, force: bool = False) -> None:
    """A .png of the plot over two metrics, or a .csv of them all."""
    write_range(plotted, Path(path), (x, y), None, force)


def leaderboard(
    levels: Mapping[str, Level] | None = None,
    count: int = 60,
    seed: int = 0,
    *,
    only: Iterable[str] = (),
    models: Iterable[Model | Place] = (),
    thorough: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> list[Entry]:
    """Every generator, trained on the same levels, given by their files' names, and judged on others among them."""
    if not isinstance(levels, Mapping | None):
        raise BadInput("give the levels by name, as in {path.name: load_level(path) for path in paths}")
    names, named = (
        only.split() if isinstance(only, str) else only,
        levels and dict(zip(levels, _levels(levels.values()), strict=True)),
    )
    given = [models] if isinstance(models, Model | str | Path) else models
    trained = [each if isinstance(each, Model) else load_model(each) for each in given]
    return ranked(Contest.of(named, names, trained, count, checked(seed), thorough).entries(progress))


def save_leaderboard(entries: Iterable[Entry], folder: Place, *, force: bool = False) -> None:
    """Writes leaderboard.csv and leaderboard.png there."""
    save_entries(list(entries), Path(folder), force)


def check(level: Level) -> Proof:
    """Whether the level can be won, the pulls it needs, its par, its dead ends and a winning replay."""
    return proof.prove(checked_level(level))


def win_with_seeds(level: Level) -> Buttons | None:
    """A replay that picks up every seed and wins, if the bot finds one."""
    return proof.win_with_seeds(checked_level(level))


def judge(level: Level) -> Verdict:
    """The editor's quick verdict: whether it can be won and how, where one can be stranded, and how hard it is."""
    return verdict_on(checked_level(level))


def measure(level: Level) -> metrics.Metrics:
    return metrics.measure(checked_level(level))


def repair(level: Level) -> Level:
    """The level, changed no more than it must be to be won with no dead ends."""
    return repaired(checked_level(level))


def new_world(level: Level) -> World:
    return worlds.new_world(checked_level(level))


def step(world: World, level: Level, buttons: str | Iterable[str] = "") -> list[str]:
    """Advance `world` one tick with these buttons held, such as "right jump". Returns the names of its events."""
    if not belongs(world, level):
        raise BadInput("this world does not belong to this level")
    events = tick.step(world, level.stage, button_bits(buttons.split() if isinstance(buttons, str) else list(buttons)))
    return [name for name, bit in EVENTS.items() if events & bit] if events else []


def replay(level: Level, buttons: Buttons | str | None) -> World:
    """The world after a whole replay, given as an array or as text. It stops at a win or a loss."""
    if buttons is None:
        raise BadInput("there is no replay: the level was not won")
    tick.run(world := new_world(level), level.stage, _buttons(buttons))
    return world


def sample_flower(seed: int = 0) -> Flower:
    return breeding.wild_flower(stream(checked(seed), "flower"))


def breed(
    mother: Flower,
    father: Flower | None = None,
    seed: int = 0,
    *,
    wildness: float = 0.5,
    hold: breeding.Hold = "nothing",
) -> Flower:
    """One child of a cross or, with no father, of a pollination. It keeps the mother's `hold` trait."""
    return breeding.breed(
        mother, father, stream(checked(seed), "child"), breeding.breeding(wildness=wildness, hold=hold)
    )


def classify(flower: Flower) -> Species:
    """The flower's species. Its `number` runs from 0 to 79, row by row across the herbarium."""
    return chart().species[chart().classify(flower)]


def paint(flower: Flower, size: int = 200) -> NDArray[np.uint8]:
    """An RGBA picture, by row, column and channel."""
    return painting.paint(flower, size)


def sculpt(flower: Flower, size: float = mesh.USUAL_WIDTH) -> Mesh:
    """A watertight solid, `size` millimetres wide."""
    return mesh.sculpt(flower, size)


def train_chart(
    flowers: Iterable[Flower] | int = experiment.USUAL_COUNT,
    seed: int = 0,
    *,
    columns: int | None = None,
    rows: int | None = None,
    by: Lens = "looks",
) -> FlowerChart:
    """A chart of these flowers, or of so many samples, by "silhouette", "genes" or "looks"."""
    return experiment.own_chart(_flowers(flowers), by, columns, rows, checked(seed)).chart


def three_charts(
    flowers: Iterable[Flower] | int = experiment.USUAL_COUNT,
    seed: int = 0,
    *,
    columns: int | None = None,
    rows: int | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Experiment:
    """The same flowers sorted in all three ways, with how alike the members of each chart's species look."""
    return experiment.three_charts(_flowers(flowers), columns, rows, checked(seed), progress)


def descent(
    flower: Flower, seed: int = 0, *, species: int = 0, doors: Sequence[str] = (), tale: Plot | None = None
) -> list[Storey]:
    """The levels that a flower grows for a player with this many species. Doors not named lead toward the rumour."""
    return list(scout(_route(flower, seed, species), doors, tale))


def vision(
    flower: Flower,
    seed: int = 0,
    *,
    look: str,
    reach: int = 1,
    species: int = 0,
    doors: Sequence[str] = (),
    tale: Plot | None = None,
) -> Vision:
    """From the landing that `doors` lead to in that descent, look `reach` levels down the door `look`."""
    return foresee(_route(flower, seed, species), doors, look, reach, tale)


def tales() -> list[Plot]:
    """The game's own, and those in the player's folder."""
    return list(shelf().plots)


def learn_tale(*files: str | PathLike[str]) -> Plot:
    """The plot graph of the tellings in these files."""
    return plot_of(map(Path, files))


def _route(flower: Flower, seed: int, species: int) -> Route:
    if species not in range(len(chart().species) + 1):
        raise BadInput(f"species: {species!r} is not a whole number from 0 to {len(chart().species)}")
    return route_of(flower, checked(seed), species)


def daily_descent(date: datetime.date | None = None, *, doors: Sequence[str] = ()) -> list[Storey]:
    return list(scout(daily_route(date or datetime.date.today()), doors))


def simulate(
    player: str = "expert", seed: int = 0, descents: int = 5, *, charms: Sequence[Card] | None = None
) -> Iterator[Report]:
    """A campaign from a new garden, by the "novice" or the "expert": a report after each descent.

    From 7 species it wears these `charms`, or else writes its own.
    """
    if player not in PLAYERS:
        raise BadInput(f"there is no player {player!r}; choose from {', '.join(PLAYERS)}")
    campaign = Campaign(PLAYERS[player], checked(seed), charms)
    return (campaign.day() for _ in range(descents))


def write_charm(
    name: str = "", trigger: str = "", effect: str = "", cost: str = "", *, seed: int = 0, model: Model | None = None
) -> Card:
    """A charm with these fields, and the rest written by the game's quill or by one from `train_quill`."""
    quill = Quill(model) if model else own_quill()
    return quill.write(wish_for(name, trigger, effect, cost), stream(checked(seed), "charm"))


def load_deck(path: Place | None = None) -> list[Card]:
    """The cards of a deck file, or of the game's own."""
    return read_deck(Path(path or OWN_DECK))


def train_quill(deck: Place | None = None, seed: int = 0, *, steps: int = quill_training.STEPS) -> Model:
    """A model that writes charms, learned from a deck file or from the game's own. This needs torch."""
    return quill_training.train_quill(load_deck(deck), Path(deck or OWN_DECK).name, seed, steps)


def parse_level(text: str, name: str = "level", *, legend: Place | None = None) -> Level:
    return parse_any_level(text, name, [read_legend(str(legend))] if legend else [])


def level_text(level: Level) -> str:
    return text_of(checked_level(level))


def load_level(path: Place, *, legend: Place | None = None) -> Level:
    """`legend` is for another game's level: "smb", "kid-icarus", "mega-man" or the path of a VGLC legend."""
    return read_any_level(Path(path), [read_legend(str(legend))] if legend else [])


def load_frames(
    path: Place, *, sheet: Place | None = None, progress: Callable[[float], None] = lambda _: None
) -> Level:
    """The level that a folder of gameplay frames or an animated picture shows, by a tile sheet with its key."""
    return read_film(Path(path), Path(sheet) if sheet else None, progress)


def film(level: Level, folder: Place, *, replay: Buttons | str | None = None, force: bool = False) -> int:
    """Writes frames of the bot's run or this one, and a sheet to read them by. Returns the number of frames."""
    return film_level(checked_level(level), Path(folder), force, None if replay is None else _buttons(replay))


def load_model(path: Place) -> Model:
    return read_model(Path(path))


def load_replay(path: Place) -> Buttons:
    return read_replay(Path(path))


def load_flower(path: Place) -> Flower:
    return pressing.read_flower(Path(path))


def load_chart(path: Place) -> FlowerChart:
    return sorting.read_chart(Path(path))


def save_level(level: Level, path: Place, *, force: bool = False) -> None:
    """By extension: a Tiled map (.tmx, .tmj or .json), a picture (.png), or else text."""
    export_level(checked_level(level), Path(path), force)


def save_model(model: Model, path: Place, *, force: bool = False) -> None:
    write_output(Path(path), model_bytes(model), force)


def save_flower(flower: Flower, path: Place, size: int = 256, *, force: bool = False) -> None:
    write_output(Path(path), pressing.to_png(flower, size), force)


def export_flower(flower: Flower, path: Place, size: int | None = None, *, force: bool = False) -> None:
    """A .png of `size` pixels, or an .stl or coloured .ply of `size` millimetres."""
    refuse_overwrite(Path(path), force)
    write_output(Path(path), pressing.export(flower, Path(path), size), force)


def save_chart(chart: FlowerChart, path: Place, *, force: bool = False) -> None:
    write_output(Path(path), sorting.chart_bytes(chart), force)


def save_charts(charts: Experiment, path: Place, *, force: bool = False) -> None:
    """The three charts side by side, as a PNG."""
    write_output(Path(path), poster(charts), force)


def _flowers(given: Iterable[Flower] | int) -> list[Flower] | int:
    if isinstance(given, int):
        return given
    flowers = list(given) if isinstance(given, Iterable) else [given]
    if all(isinstance(each, Flower) for each in flowers):
        return flowers
    raise BadInput("give a list of flowers, such as load_flower returns, or how many to sample")


def _recipe(
    name: str, model: Model | Place | None, dials: Mapping[str, float | str], preset: str | None, seed: int
) -> Recipe:
    generator = generator_named(name, model if model is None or isinstance(model, Model) else Path(model))
    return Recipe(generator, generator.tune(dials, preset), checked(seed))


def _paths(given: Iterable[object]) -> list[Path]:
    places = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    paths = [Path(each) for each in places if isinstance(each, str | PathLike)]
    if paths and len(paths) == len(places):
        return paths
    raise BadInput("give a list of the paths of dungeon graphs: DOT files, or folders of them")


def _buttons(given: Buttons | str) -> Buttons:
    held = parse_replay(given) if isinstance(given, str) else np.asarray(given)
    if held.ndim != 1 or not np.isin(held, range(256)).all():
        raise BadInput('a replay is text, such as "20 right", or an array with a byte for each tick')
    return held.astype(np.uint8)


def _runs(levels: Mapping[str, Level], replays: Iterable[Buttons | str | None]) -> dict[str, list[Buttons]]:
    if not isinstance(replays, Iterable) or isinstance(replays, str) or len(replays := list(replays)) != len(levels):
        raise BadInput(f"replays: give a list with a replay, or None, for each of the {len(levels)} levels")
    return {name: [_buttons(each)] for name, each in zip(levels, replays, strict=True) if each is not None}


def _named(given: Iterable[Level] | Iterable[Place]) -> dict[str, Level]:
    return {f"{n}: {each.title or 'level'}": each for n, each in enumerate(_levels(given), 1)}


def _levels(given: Iterable[Level] | Iterable[Place]) -> list[Level]:
    levels: list[Any] = list(given) if isinstance(given, Iterable) else [given]
    if all(isinstance(each, Level) for each in levels):
        return levels
    raise BadInput("give a list of levels, such as load_level returns")
