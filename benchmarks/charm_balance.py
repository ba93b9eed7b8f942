"""Whether any charm, or any three, breaks the balance. The bounds were set before anything was measured.

Each simulated player's descents are recorded once, and whenever it falls it is lent a heart to play on. No charm
changes movement, so pressing the same buttons again, in the real engine and with charms worn, shows exactly what they
would have made of that play.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.figures import show
from game.base.seeds import stream
from game.campaign.charms.cards import Card
from game.campaign.charms.casket import MOST_WORN, Wearing
from game.campaign.charms.occasions import HEEDED
from game.campaign.charms.terms import EFFECTS, TERMS, TRIGGERS
from game.campaign.charms.worn import DRAWN_BY, Worn
from game.campaign.descents import PAR_BONUS, WIN_BONUS
from game.campaign.milestones import HEART
from game.campaign.players import PLAYERS
from game.campaign.routes import route_of
from game.campaign.scouting import scout
from game.campaign.simulation import Campaign
from game.engine.level import Level
from game.engine.tick import run, step
from game.engine.world import GOT_POLLEN, HEARTS, Buttons, new_world
from game.flowers.breeding import wild_flower
from game.prover.survey import gentle_survey

DESCENTS, GARDENS = 20, 2
MEASURES = "pollen", "seeds", "levels won"
"""Brought home. Pollen includes boons for litters and the stall, at their face value."""
ONE, THREE = (0.4, 0.25, 0.2), (1.0, 0.6, 0.33)
"""The most by which one charm, and three, may raise each measure."""
QUICKEST = 2 / 3
"""The least share of its usual descents in which a garden with the best three may open the Heart."""
COSTLESS = "crumbles"
"""It pays the most, and asks nothing within a descent."""
BEST_SETS = {
    "none": (),
    "pollen": (("gather", "8 pollen", "crumbles"), ("lever", "20 pollen", "great toll"), ("lever", "litter", "a seed")),
    "seeds and omens": (
        ("lamp", "seed", "crumbles"),
        ("lamp", "seed", "great toll"),
        ("lever", "omen", "dear litters"),
    ),
    "hearts": (("last heart", "heart", "crumbles"), ("lamp", "ward", "no bonus"), ("lamp", "seed", "great toll")),
}


class Recording(NamedTuple):
    level: Level
    par: int
    hinted: bool
    buttons: Buttons
    events: NDArray[np.int64]
    """Of each tick. Only those that the charms heed are stepped singly, which is several times quicker."""


def record(levels: list[Level], player: str, seed: int) -> Iterator[Recording]:
    hearts, rng = HEARTS, stream("balance", seed)
    for level in levels:
        world, again = new_world(level), new_world(level)
        world.hearts, again.warded = hearts, 1
        plays = [PLAYERS[player].hands(level, world, rng)]
        while not world.hearts and len(plays) <= MOST_WORN:
            world.hearts = 1
            plays.append(PLAYERS[player].hands(level, world, rng))
        buttons, hinted = np.concatenate([play.buttons for play in plays]), any(play.hinted for play in plays)
        hearts = min(int(world.hearts) + 1, HEARTS)
        events = np.array([step(again, level.stage, held) for held in buttons.tolist()], np.int64)
        yield Recording(
            level, gentle_survey(level).par if level.levers and not level.vault else 0, hinted, buttons, events
        )


def score(descent: list[Recording], cards: Sequence[Card]) -> tuple[int, int, int]:
    wearing, hearts, pollen, seeds, won = Wearing(tuple(cards), [0] * len(cards)), HEARTS, 0, 0, 0
    heeded = HEEDED | DRAWN_BY if any(card.effect == "draw" for card in cards) else HEEDED
    heeded &= ~GOT_POLLEN if all(card.effect != "draw" and card.trigger != "gather" for card in cards) else heeded
    for level, par, hinted, buttons, events in descent:
        worn, wearing.marks = Worn(wearing, level, world := new_world(level)), set()
        world.hearts, stage = hearts, level.stage
        last = -1
        for tick in np.flatnonzero(events & heeded).tolist():
            run(world, stage, buttons[last + 1 : tick])
            worn.notice(step(world, stage, int(buttons[last := tick])))
        run(world, stage, buttons[last + 1 :])
        bonus = PAR_BONUS * worn.judge_par(par, hinted)
        pollen += world.pollen + WIN_BONUS * world.won + bonus + worn.settle(bonus, hinted, first=not won)
        seeds += world.seeds + wearing.gifts.use("seed") * bool(world.won or won)
        won, hearts = won + world.won, min(world.hearts + 1, HEARTS)
        if not world.won:
            pollen = max(wearing.pollen_after_a_fall(pollen), WIN_BONUS * bool(won))
            seeds = wearing.seeds_kept(seeds, safe=False)
            break
    gifts = wearing.gifts
    return pollen + (gifts["litter"] + gifts["haggle"] + gifts["favour"]) * bool(won), seeds, won


def _weigh(player: str, descents: list[list[Recording]]) -> None:
    def mean(cards: Sequence[Card]) -> NDArray[np.float64]:
        return np.asarray(np.mean([score(descent, cards) for descent in descents], axis=0))

    bare = mean(())
    show(f"{player}, with none: {', '.join(MEASURES)}", ", ".join(f"{figure:.1f}" for figure in bare))
    cards = [Card("Test", trigger, effect, COSTLESS, len(TERMS)) for trigger in TRIGGERS for effect in EFFECTS]
    rises = {card: mean([card]) / bare - 1 for card in cards}
    for number, measure in enumerate(MEASURES):
        ranked = sorted(cards, key=lambda card: -rises[card][number])
        # The best trigger for each of the best few effects, in every set of three, with repeats.
        best = list({card.effect: card for card in reversed(ranked)}.values())
        best = sorted(best, key=ranked.index)[:5]
        sets = {three: mean(three) / bare - 1 for three in itertools.combinations_with_replacement(best, MOST_WORN)}
        three = max(sets, key=lambda three: sets[three][number])
        one = f"{rises[best[0]][number]:+.0%} ({best[0].trigger}: {best[0].effect})"
        show(f"{player}, the best one for {measure}", one, f"at most {ONE[number]:+.0%}")
        effects = ", ".join(card.effect for card in three)
        show(f"{player}, the best three", f"{sets[three][number]:+.0%} ({effects})", f"at most {THREE[number]:+.0%}")


def _descents_to_the_heart(terms: Sequence[tuple[str, str, str]], seed: int) -> int:
    """The novice is handed these, fresh and with all their stars, before each descent from the milestone on."""
    campaign, descents = Campaign(PLAYERS["novice"], seed, [Card("Test", *each, len(TERMS)) for each in terms]), 0
    while not HEART.reached(campaign.garden):
        descents = campaign.day().descent
    return descents


def recorded() -> None:
    routes = [route_of(wild_flower(stream("balance", seed)), 1000 + seed, 7 + 2 * seed) for seed in range(DESCENTS)]
    grown = [[storey.level for storey in scout(route)] for route in routes]
    for player in PLAYERS:
        _weigh(player, [list(record(levels, player, seed)) for seed, levels in enumerate(grown)])


def campaigns() -> None:
    taken = {}
    for name, terms in BEST_SETS.items():
        taken[name] = [_descents_to_the_heart(terms, 1000 + seed) for seed in range(GARDENS)]
        figure = f"{taken[name]}: {sum(taken[name]) / sum(taken['none']):.0%}"
        show(f"novice's descents until the Heart opens, wearing {name}", figure, f"at least {QUICKEST:.0%}")


if __name__ == "__main__":
    recorded()
    campaigns()
