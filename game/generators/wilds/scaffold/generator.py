"""Wilds composed voice by voice: the ground first, and then each kind of tile by a network that hears those before."""

from collections.abc import Iterator
from typing import Annotated, Literal

import numpy as np

from game.base.seeds import stream
from game.formats.model_file import Model
from game.generators.contract import dial
from game.generators.steps import FREE, Painted, overlaid
from game.generators.wilds.course import Course, cells_of
from game.generators.wilds.dials import WildDials
from game.generators.wilds.makeup import WALLS
from game.generators.wilds.scaffold.ensemble import ensemble_of, styles_in
from game.generators.wilds.scaffold.rehearsal import KIND, LEARNER
from game.generators.wilds.scaffold.stave import Bar, Manner, Stave
from game.generators.wilds.scaffold.voices import CREATURES, GROUND, VOICES
from game.generators.wilds.strips import take_turns
from game.generators.wilds.wild import Told, wild_generator
from game.learning.wavefront import turned


class ScaffoldDials(WildDials, frozen=True):
    relief: Annotated[int, dial("Hills", "How restlessly the ground rises and falls.", 0, 10)] = 5
    tempo: Annotated[int, dial("Tempo", "How thickly everything else is laid on the ground.", 0, 10)] = 5
    wildness: Annotated[int, dial("Wildness", "How little each layer heeds the layers before it.", 0, 10)] = 3
    bridges: Annotated[
        Literal["played", "none"], dial("Bridges", "Whether more floors are played where the way is broken.")
    ] = "played"


def fill(
    dials: ScaffoldDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted
) -> Iterator[Told]:
    picture, free, step = np.zeros(course.shape, np.uint8), np.ones(course.shape, np.bool_), 0
    staves, bridged = [], dials.bridges == "played"
    manner = Manner(1.8 - 0.15 * dials.wildness, (dials.relief - 5.7) / 7, (dials.tempo - 5) / 4, bridged)
    for number, run in enumerate(course.runs):
        upward = run[0].upward
        section = ensemble_of(model).section(upward)
        styles = take_turns({style: style for style in styles_in(section)}, course, number, seed)
        bars = [Bar(style, screen.challenge) for style, screen in zip(styles, run, strict=True)]
        lines, open_cells = (turned(each[cells_of(run)], upward) for each in (picture, free))
        staves.append(Stave(lines, open_cells, upward, bars, section, manner))

    for voice in VOICES:
        fixed = painted.fixed(course.shape, step)
        picture[...], free[...] = overlaid(picture, fixed), fixed == FREE
        if voice is CREATURES and bridged:
            if count := sum(each.bridge(stream(seed, "bridges", attempt, n)) for n, each in enumerate(staves)):
                yield Told(picture.copy(), f"Where the way was broken, {_notes(count)} more")
                step += 1
        before = picture.copy()
        count = sum(each.play(voice, stream(seed, voice.name, attempt, n)) for n, each in enumerate(staves))
        player = next((each.section[voice.name] for each in staves if voice.name in each.section), None)
        if player and count and (voice is GROUND or (picture != before).any()):
            name = WALLS.get(voice.name, voice.name) if staves[0].upward else voice.name
            caption = f"Voice of the {name}: {_notes(count)}, by a network of {len(player.network.links)} links"
            yield Told(picture.copy(), caption, {"How this voice evolved: error": player.errors})
            step += 1


def _notes(count: int) -> str:
    return f"{count} note{'s' * (count != 1)}"


SCAFFOLD = wild_generator(
    KIND,
    "Wilds composed like music, each layer by an evolved network that hears the layers before.",
    ScaffoldDials,
    fill,
    LEARNER,
    {"paper": {"bridges": "none"}},
)
