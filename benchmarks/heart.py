"""The Heart: how many bred flowers open each chamber, whether the eye agrees, and how long a key takes to breed."""

import time

import numpy as np

from benchmarks.figures import show, spread
from game.base.seeds import stream
from game.campaign.heart import dials_for
from game.flowers.breeding import Breeding, breed
from game.flowers.genome import Flower
from game.flowers.species import chart
from game.generators.heart.chambers import DESIGNS, Design, grow_chamber

GARDENS, WILD, BRED, BUDS, PATIENCE = 30, 20, 60, 6, 40
EAGER = Breeding(wildness=0.8)


def garden(seed: int) -> list[Flower]:
    """Wild flowers, and then children of parents taken at random, half of them crosses."""
    rng, wild = stream(seed, "garden"), [species.number for species in chart().species if species.wild]
    flowers = [chart().seed_of(int(number), rng) for number in rng.choice(wild, WILD)]
    for _ in range(BRED):
        mother, father = (flowers[place] for place in rng.integers(len(flowers), size=2))
        flowers.append(breed(mother, father if rng.random() < 0.5 else None, rng, EAGER))
    return flowers


def opens(design: Design, flower: Flower) -> bool:
    return grow_chamber(design, dials_for(flower)).passable


def litters_to_a_key(design: Design, stock: list[Flower], seed: int, deliberate: bool = True) -> int:
    """Pollinate the likeliest flower and keep the likeliest bud, by eye alone; or else choose both at random."""
    rng, stock = stream(seed, "key"), list(stock)

    def appeal(flower: Flower) -> float:
        return design.nearness(dials_for(flower)) if deliberate else rng.random()

    for litters in range(1, PATIENCE):
        mother = max(stock, key=appeal)
        stock.append(max((breed(mother, None, rng, EAGER) for _ in range(BUDS)), key=appeal))
        if opens(design, stock[-1]):
            return litters
    return PATIENCE


def main() -> None:
    gardens, keyed = [garden(seed) for seed in range(GARDENS)], []
    for design in DESIGNS:
        name, times = design.name, []
        opens(design, gardens[0][0])
        for flower in gardens[1]:
            grow_chamber.cache_clear()
            began = time.process_time()
            opens(design, flower)
            times.append(1000 * (time.process_time() - began))
        keys = np.array([[opens(design, flower) for flower in each[WILD:]] for each in gardens])
        looks = np.array([[design.nearness(dials_for(flower)) for flower in each[WILD:]] for each in gardens])
        keyed.append(keys.any(axis=1))
        show(f"{name}: bred flowers that open it", f"{keys.mean():.1%}", "5 to 15%")
        show(f"{name}: gardens that hold a key", f"{keyed[-1].mean():.0%}")
        show(f"{name}: nearness of 0.8 agrees with the prover", f"{np.mean((looks >= 0.8) == keys):.1%}")
        show(f"{name}: a key looks nearer than a failure", f"{np.mean(looks[keys][:, None] > looks[~keys]):.1%}")
        show(f"{name}: grown and proven, median / 99% / worst", spread(times))
        keyless = [[flower for flower in each if not opens(design, flower)] for each in gardens]
        for label, stocks, deliberate in (
            ("deliberate", keyless, True),
            ("from one flower", [each[:1] for each in keyless], True),
            ("at random", keyless, False),
        ):
            counts = [litters_to_a_key(design, stock, seed, deliberate) for seed, stock in enumerate(stocks)]
            show(f"{name}: litters {label}, median / worst", f"{np.median(counts):g} / {max(counts)}")
    show("Gardens that hold all three keys", f"{np.all(keyed, axis=0).mean():.0%}")


if __name__ == "__main__":
    main()
