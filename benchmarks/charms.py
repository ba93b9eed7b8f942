"""The quill's raw output: one draft for each wish, with no constraint, retry or correction."""

import itertools
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.figures import show, spread
from game.base.seeds import stream
from game.campaign.charms.cards import FIELDS, LONGEST_NAME, Card, Wish, tidy_name
from game.campaign.charms.deck import OWN_DECK, read_deck
from game.campaign.charms.quill import Quill, own_quill, read_quill
from game.campaign.charms.terms import COSTS, EFFECTS, TRIGGERS, affords, power
from game.campaign.names import pet_name
from game.campaign.requests import CUSTOMERS
from game.flowers.species import chart
from game.learning.neat import pick

EACH = 1000
SUITED = 1.5
"""A cost suits if it pays within this factor of the charm's power, held to the range of the costs."""


def typed_name(deck: list[Card], rng: np.random.Generator) -> str:
    """From other parts of the game, so that they are real words that the quill has never seen; and a few of its own."""
    species, pet = pick(chart().species, rng).name, pet_name(set(), rng)
    names = (
        species,
        pet,
        f"{pet}'s {species}",
        pick(CUSTOMERS, rng),
        f"{pet} {rng.integers(100)}!",
        pick(deck, rng).name,
    )
    return tidy_name(tidy_name(pick(names, rng))[:LONGEST_NAME])


def wishes(fixed: tuple[str, ...], deck: list[Card], count: int, rng: np.random.Generator) -> list[Wish]:
    """Terms are drawn evenly from all that the game accepts, so most combinations are not in the deck."""
    made: list[Wish] = []
    while len(made) < count:
        fields = typed_name(deck, rng), *(pick(list(terms), rng) for terms in (TRIGGERS, EFFECTS, COSTS))
        if not {"effect", "cost"} <= {*fixed} or affords(fields[3], fields[2]):
            made.append(Wish(**{field: term for field, term in zip(FIELDS, fields, strict=True) if field in fixed}))
    return made


def _suits(card: Card) -> bool:
    payments = [cost.pays for cost in COSTS.values()]
    wanted = np.clip(power(card.trigger, card.effect), max(payments[0], EFFECTS[card.effect].worth), payments[-1])
    return bool(1 / SUITED <= COSTS[card.cost].pays / wanted <= SUITED)


def _milliseconds(quill: Quill, wish: Wish) -> float:
    began = time.process_time()
    quill.write(wish, stream("timed"))
    return 1000 * (time.process_time() - began)


def main(quill: Quill) -> None:
    deck, rng, sound_shares, new_shares, times = read_deck(OWN_DECK), stream("raw charms"), [], [], []
    known, names, written = {card.terms for card in deck}, {card.name for card in deck}, []
    for fixed in (ways for size in range(len(FIELDS) + 1) for ways in itertools.combinations(FIELDS, size)):
        asked = wishes(fixed, deck, EACH, rng)
        sound = [card for card, wish in zip(quill.drafts(asked, rng), asked, strict=True) if card and card.grants(wish)]
        sound_shares.append(len(sound) / EACH)
        new_shares.append(sum(card.terms not in known for card in sound) / EACH)
        show(f"fixed: {', '.join(fixed) or 'nothing'}", f"{sound_shares[-1]:.1%} sound, {new_shares[-1]:.0%} new")
        times += [_milliseconds(quill, wish) for wish in asked[:10]]
        written += [(fixed, card) for card in sound]
    show("valid and true to the wish: mean; worst way", f"{np.mean(sound_shares):.1%}; {min(sound_shares):.1%}", "95%")
    show("new by trigger, effect and cost: mean; worst way", f"{np.mean(new_shares):.0%}; {min(new_shares):.0%}", "50%")
    named = [card for fixed, card in written if "name" not in fixed]
    show("written names that the deck lacks", f"{np.mean([card.name not in names for card in named]):.0%}")
    heads = {(card.name.split()[0], card.trigger) for card in deck}
    tails = {(card.name.split()[-1], card.effect) for card in deck}
    apt = [(c.name.split()[0], c.trigger) in heads and (c.name.split()[-1], c.effect) in tails for c in named]
    show("names whose words the deck gives to those very terms", f"{np.mean(apt):.0%}")
    suited = np.mean([_suits(card) for fixed, card in written if "cost" not in fixed])
    show("written costs that suit the power; the deck's", f"{suited:.0%}; {np.mean([*map(_suits, deck)]):.0%}")
    show("CPU time to write one: median / 99% / most", spread(times), "100 ms")


if __name__ == "__main__":
    main(read_quill(Path(sys.argv[1])) if sys.argv[1:] else own_quill())
