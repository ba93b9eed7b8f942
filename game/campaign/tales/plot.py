"""A situation, learned: its events, their graph, and every story that the graph allows."""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from game.base.errors import BadInput, Unmet
from game.base.seeds import derive
from game.campaign.tales.events import FEWEST, NONE, Events
from game.campaign.tales.fortunes import MEANINGS, fortunes_of
from game.campaign.tales.tale import Fortune, Line
from game.campaign.tales.wording import words_of
from game.formats.tellings import MOST_TELLINGS, Situation
from game.learning.plot_graph import Past, PlotGraph, Ways, learn_graph

MOST_EVENTS = 40


@dataclass(frozen=True)
class Event:
    keywords: tuple[str, ...]
    sentences: dict[int, str]
    """By telling, the most typical first."""
    fortunes: tuple[Fortune, ...]
    """Those that most of its sentences speak of."""

    @property
    def gist(self) -> str:
        return next(iter(self.sentences.values()))

    def line(self, seed: int) -> Line:
        """A seed has its favourite tellers, so a tale keeps one voice for as long as that teller went its way."""
        apt = [teller for teller, sentence in self.sentences.items() if fortunes_of(sentence) == self.fortunes]
        teller = min(apt or self.sentences, key=lambda teller: derive(seed, "teller", teller))
        spoken = fortunes_of(self.sentences[teller])
        return Line(self.sentences[teller], tuple(fortune for fortune in self.fortunes if fortune in spoken))


@dataclass(frozen=True, eq=False)
class Plot:
    situation: Situation
    events: tuple[Event, ...]
    graph: PlotGraph
    ways: Ways
    reader: Events

    @property
    def title(self) -> str:
        return self.situation.title

    @functools.cached_property
    def stories(self) -> int:
        """How many it can tell."""

        @functools.cache
        def after(past: Past) -> int:
            return sum(after(past | {event}) for event in self.ways[past]) or 1

        return after(frozenset())

    def options(self, past: Past, seed: int) -> list[int]:
        """What may happen next, in the seed's order of liking."""
        return sorted(self.ways[past], key=lambda event: derive(seed, "fork", event, *sorted(past)))

    def walk(self, seed: int, choices: Sequence[int] = ()) -> list[int]:
        """One story. At each fork it takes the next of these events and, when they run out, the seed's choice."""
        story, left = list[int](), list(choices)
        while options := self.options(frozenset(story), seed):
            story.append(left.pop(0) if left and (len(options) > 1 or left[0] in options) else options[0])
            if story[-1] not in options:
                raise BadInput(f"event {story[-1]!r} cannot come next; choose from {str(sorted(options))[1:-1]}")
        if left:
            raise BadInput(f"the tale ends before event {left[0]!r}")
        return story


@functools.lru_cache(maxsize=64)
def learn(situation: Situation) -> Plot:
    """Raises Unmet, with advice, if the tellings make no tale."""
    tellings = situation.tellings
    if not FEWEST <= len(tellings) <= MOST_TELLINGS:
        raise Unmet(f"“{situation.title}” needs {FEWEST} to {MOST_TELLINGS} tellings, and has {len(tellings)}")
    found = Events(tellings)
    try:
        if len(found) < FEWEST:
            raise Unmet(f"too few of its events are told, in like words, by {FEWEST} tellings or more")
        if len(found) > MOST_EVENTS:
            raise Unmet(f"it has {len(found)} events, and the limit is {MOST_EVENTS}")
        graph = learn_graph([[event for event in story if event != NONE] for story in found.stories], len(found))
        events = tuple(_event(situation, found, number) for number in range(len(found)))
        return Plot(situation, events, graph, graph.ways(), found)
    except Unmet as reason:
        raise Unmet(f"“{situation.title}” makes no tale: {reason}") from None


def _event(situation: Situation, found: Events, number: int) -> Event:
    told = {
        teller: situation.tellings[teller][story.index(number)]
        for teller, story in enumerate(found.stories)
        if number in story
    }
    typical = dict(zip(told, found.resemblance([*told.values()])[:, number], strict=True))
    sentences = {teller: told[teller] for teller in sorted(told, key=lambda teller: -typical[teller])}
    spoken = Counter(fortune for sentence in told.values() for fortune in fortunes_of(sentence))
    stems = Counter(word for sentence in told.values() for word in words_of(sentence))
    words = words_of(next(iter(sentences.values())))
    best = sorted(words, key=lambda word: -(stems[word] ** 2) * found.vocabulary.weights.get(word, 0))[:3]
    keywords = tuple(word for stem, word in words.items() if stem in best and 2 * stems[stem] >= stems[best[0]])
    return Event(keywords, sentences, tuple(each for each in MEANINGS if 2 * spoken[each] > len(told)))
