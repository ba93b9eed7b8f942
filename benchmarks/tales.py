"""Whether plots are learned, tales end and visions come true. Arguments: `order`, `endings`, `visions`, `apart`.

`visions` lets the four tales share each descent's levels. `apart` gives each its own, and takes four times as long.
"""

import functools
import itertools
import sys
import time
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.figures import show
from game.base.errors import Unmet
from game.base.paths import shipped
from game.base.seeds import stream
from game.campaign.descents import Expedition
from game.campaign.garden import Garden, new_record
from game.campaign.journey import Route
from game.campaign.orders import Order, first_order
from game.campaign.record import Record
from game.campaign.routes import PLACES, route_of
from game.campaign.saves import encode
from game.campaign.tales.events import NONE
from game.campaign.tales.pacing import pace
from game.campaign.tales.plot import Plot, learn
from game.campaign.tales.shelf import own_plots
from game.campaign.tales.tale import Passage
from game.campaign.visions import Vision, behold, outlook
from game.engine.level import Level
from game.flowers.breeding import wild_flower
from game.formats.level_text import level_text
from game.formats.tellings import Situation, Telling, read_situation

FRESH = Path(__file__).parent / "tellings"
LABELS = tomllib.loads((FRESH / "labels.toml").read_text())
OWN = {name: read_situation(shipped(f"assets/tales/{name}.txt")) for name in LABELS["shipped"]}
FOLDS, SEEDS, MUDDLES, VISIONS = 3, 25, 300, 1000

type Labelled = list[tuple[Telling, str]]
type Grower = Callable[[Order], Level]


def scored(title: str, taught: Labelled, held_out: Labelled) -> Counter[str]:
    """A held-out sentence finds its event by its words alone, so that its place cannot vouch for its order."""
    plot, tally = learn(Situation(title, tuple(telling for telling, _ in taught))), Counter[str]()
    members = defaultdict[int, Counter[str]](Counter)
    for story, (_, labels) in zip(plot.reader.stories, taught, strict=True):
        for event, label in zip(story, labels, strict=True):
            members[event][label] += 1
    tally["unclustered"] = members.pop(NONE, Counter()).total()
    meant = {event: labels.most_common(1)[0][0] for event, labels in members.items()}
    tally["pure"] = sum(labels[meant[event]] for event, labels in members.items())
    tally["clustered"], tally["events"] = sum(labels.total() for labels in members.values()), len(meant)
    tally["recovered"], tally["written"] = len({*meant.values()}), len({*"".join(labels for _, labels in taught)})
    for telling, labels in held_out:
        found = [(event, label) for event, label in zip(plot.reader.find(telling), labels, strict=True) if event >= 0]
        tally.update(sentences=len(telling), found=len(found), right=sum(meant[e] == label for e, label in found))
        for (first, _), (second, _) in itertools.combinations(found, 2):
            before = plot.graph.before
            tally.update(pairs=1, agreed=int(before[first, second]), reversed=int(before[second, first]))
    return tally


def order() -> None:
    folded, fresh = Counter[str](), Counter[str]()
    for name, situation in OWN.items():
        own = list(zip(situation.tellings, LABELS["shipped"][name].split(), strict=True))
        for start in range(0, len(own), size := len(own) // FOLDS):
            folded.update(scored(name, own[:start] + own[start + size :], own[start : start + size]))
        unseen = zip(read_situation(FRESH / f"{name}.txt").tellings, LABELS["fresh"][name].split(), strict=True)
        fresh.update(scored(name, own, list(unseen)))
    for heading, tally in (("Learned from 12, tried on the other 6", folded), ("From 18, tried on 4 fresh", fresh)):
        print(heading)
        for what, part, whole, target in (
            ("pairs of events that the graph puts in the told order", "agreed", "pairs", "90%"),
            ("pairs that it puts the other way round", "reversed", "pairs", ""),
            ("held-out sentences that found an event", "found", "sentences", ""),
            ("of those, the right one", "right", "found", ""),
            ("purity of the events", "pure", "clustered", ""),
            ("written events that were learned", "recovered", "written", ""),
        ):
            show(f"  {what}", f"{tally[part] / tally[whole]:.1%} ({tally[part]} of {tally[whole]})", target)
    learn.cache_clear()
    began = time.process_time()
    for situation in OWN.values():
        learn(situation)
    show("CPU time to learn one tale", f"{1000 * (time.process_time() - began) / len(OWN):.0f} ms")


def closings(passage: Passage, landings: int) -> Iterator[Passage]:
    """By every choice of doors."""
    if not landings:
        yield passage.through(0)
    for door in range(3 * bool(landings)):
        yield from closings(passage.through(door), landings - 1)


def unended(plot: Plot, seeds: range) -> tuple[int, int]:
    """Of all the ways down descents of 3 to 5 levels: how many do not close on an ending, and how many there are."""
    ends = {line for event in plot.graph.ending.nonzero()[0] for line in plot.events[event].sentences.values()}
    last = [each for n in (2, 3, 4) for seed in seeds for each in closings(pace(plot, n, seed), n)]
    return sum(not (each.lines and each.lines[-1].words in ends) for each in last), len(last)


def muddled(seed: int) -> Situation:
    """As careless users might write: few tellings, with sentences left out, swapped or taken from another tale."""
    care = (rng := stream("muddle", seed)).random()
    own, other = (list(OWN.values())[n].tellings for n in rng.permutation(len(OWN))[:2])
    tellings = []
    for number in rng.permutation(len(own))[: rng.integers(3, len(own))]:
        sentences = [*own[number], *other[number][: rng.integers(4)]]
        places = np.arange(len(sentences)) + rng.normal(0, 3 * care**2, len(sentences))
        tellings.append(tuple(sentences[n] for n in places.argsort() if n < 3 or rng.random() > care / 3))
    return Situation("Muddled", tuple(tellings))


def endings() -> None:
    lost, ways = np.sum([unended(plot, range(SEEDS)) for plot in own_plots()], axis=0)
    show("ways through our tales that do not end", f"{lost} of {ways}", "0")
    counts = []
    for seed in range(MUDDLES):
        try:
            counts.append(unended(learn(muddled(seed)), range(seed, seed + 1)))
        except Unmet:
            continue
    lost, ways = np.sum(counts, axis=0)
    show(
        f"the same for {len(counts)} muddled sets ({MUDDLES - len(counts)} more were refused)", f"{lost} of {ways}", "0"
    )


def reloaded(trip: Expedition) -> Expedition:
    return Expedition(Garden(msgspec.json.decode(encode(trip.garden.record), type=Record)))


def won_anyhow(trip: Expedition, rng: np.random.Generator) -> Expedition:
    world, trip.descent.hinted = trip.world, bool(rng.integers(2))
    world.won, world.hearts, world.pollen, world.tick = 1, rng.integers(1, 4), rng.integers(40), rng.integers(9000)
    world.taken[:] = 255 * rng.integers(2)
    trip.leave_level(int(rng.integers(5)))
    return reloaded(trip)


def comes_true(trip: Expedition, vision: Vision, grow: Grower, rng: np.random.Generator) -> bool:
    behold(trip := reloaded(trip), vision)
    for door in vision.doors:
        if door not in (ways := trip.ways_on()):
            return False
        trip.go_through(door, level := grow(ways[door]))
        trip = won_anyhow(trip, rng)
    haul = trip.come_home()
    assert haul.tale
    told = vision.event in haul.tale.told[-1] and vision.ending in (None, *haul.tale.closing(haul.to_the_bottom))
    return told and level is not vision.level and level_text(level) == level_text(vision.level)


def followed(route: Route, plot: Plot, dream: Grower, grow: Grower) -> Iterator[tuple[Vision, bool]]:
    """Every vision of every landing. `dream` grows their levels, and `grow` those that are played."""
    record, rng = new_record(route.seed), stream("play", route.seed, plot.title)
    record.descents, record.journey.realms, record.journey.bookmark = 2, {0}, plot.title
    landings = [won_anyhow(Expedition(Garden(record), route, grow(first_order(route))), rng)]
    for trip in landings:
        for door, behind in trip.ways_on().items():
            for reach in range(1, outlook(trip).farthest + 1):
                vision = outlook(trip).vision(door, reach, dream)
                yield vision, comes_true(trip, vision, grow, rng)
            (deeper := reloaded(trip)).go_through(door, grow(behind))
            landings.append(won_anyhow(deeper, rng))


def visions(sharing: int) -> None:
    tally, levels, lengths = Counter[int](), 0, Counter[int]()
    for seed in itertools.takewhile(lambda _: tally.total() < VISIONS, itertools.count(500)):
        route = route_of(wild_flower(stream("visions", seed)), seed, (0, 0, 12, 45)[seed % 4])
        route = msgspec.structs.replace(route, places=PLACES[seed // 4 % 3]) if seed % 4 == 3 else route
        dream, grow = functools.cache(Order.grow), functools.cache(Order.grow)
        for plot in (own_plots() * 2)[seed % 4 :][:sharing]:
            tally.update(true for _, true in followed(route, plot, dream, grow))
        levels, lengths[len(route.places)] = levels + dream.cache_info().currsize, lengths[len(route.places)] + 1
    show("visions that came true", f"{tally[True]} of {tally.total()}", "all of 1,000")
    show(
        "levels grown once for visions and again for play", f"{levels}, in descents of {dict(sorted(lengths.items()))}"
    )


if __name__ == "__main__":
    PARTS = {"order": order, "endings": endings, "visions": lambda: visions(4), "apart": lambda: visions(1)}
    for part in sys.argv[1:] or ("order", "endings", "visions"):
        PARTS[part]()
