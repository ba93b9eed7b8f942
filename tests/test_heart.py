import contextlib

import msgspec
import pytest

from game.base.errors import Unmet
from game.campaign.garden import Garden
from game.campaign.heart import Heart
from game.campaign.record import Record
from game.engine.tick import run
from game.engine.world import new_world
from game.generators.heart.bones import Dials
from game.generators.heart.chambers import DESIGNS, grow_chamber
from game.prover.paths import NEVER
from game.prover.proof import prove
from game.ui.scenes.crossing import Crossing
from game.ui.scenes.ending import MOST_FLOWERS, TALLY, Ending, cast
from game.ui.scenes.heart import HeartDoor
from game.ui.shots.heart import breed_a_key, reach_the_heart
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged

CHASM, WELL, THICKET = DESIGNS


@pytest.fixture
def garden():
    garden = Garden(grown_garden(1))
    reach_the_heart(garden)
    return garden


def won(level, world=None):
    world = new_world(level) if world is None else world
    run(world, level.stage, prove(level, try_harder=False).replay)
    return world


@pytest.mark.parametrize(
    ("design", "dials", "lacking"),
    [
        (CHASM, Dials(11, 2, 0.2, 0.5), None),
        (CHASM, Dials(6, 2, 0.2, 0.5), "petals"),
        (CHASM, Dials(11, 2, 0.8, 0.5), "spikiness"),
        (WELL, Dials(6, 3, 0.5, 0.1), None),
        (WELL, Dials(6, 2, 0.5, 0.1), "layers"),
        (WELL, Dials(6, 4, 0.5, 0.7), "warmth"),
        (THICKET, Dials(6, 2, 0.9, 0.9), None),
        (THICKET, Dials(6, 2, 0.3, 0.9), "spikiness"),
        (THICKET, Dials(6, 2, 0.9, 0.4), "warmth"),
    ],
)
def test_a_chamber_blames_the_trait_that_breaks_its_riddle(design, dials, lacking):
    chamber = grow_chamber(design, dials)
    assert (chamber.passable, chamber.lacking) == (lacking is None, lacking)
    assert chamber.passable == bool(prove(chamber.level, try_harder=False).solvable)
    assert chamber.passable == (design.nearness(dials) >= 0.8)


def test_a_better_flower_gets_further():
    lit = [(grow_chamber(THICKET, Dials(6, 2, spikes, 1)).soonest < NEVER).sum() for spikes in (0, 0.3, 0.55, 0.9)]
    assert lit == sorted(set(lit))


def test_only_your_own_living_bred_flowers_may_be_planted(garden):
    heart = Heart(garden)
    gift, gone, *rest = heart.candidates()
    gift.gift = gone.gone = True
    assert heart.candidates() == rest
    assert all(plant.parents for plant in rest)


def test_only_a_win_with_a_fresh_key_counts_and_it_is_saved(garden):
    heart, dud, key = Heart(garden), breed_a_key(garden, opens=False), breed_a_key(garden)
    level = heart.grow(key.flower).level
    for plant, world in ((dud, won(level)), (key, new_world(level)), (garden.record.plants[0], won(level))):
        with pytest.raises(Unmet):
            heart.cross(plant, world)
    heart.cross(key, won(level))
    with pytest.raises(Unmet, match="different flower"):
        heart.cross(key, won(level))
    reopened = Heart(Garden(msgspec.json.decode(msgspec.json.encode(garden.record), type=Record)))
    assert (reopened.chamber, reopened.keys, garden.record.heart.ended) == (1, [key], False)


def test_the_ending_shows_every_species_of_a_huge_garden(garden):
    plants = garden.record.plants
    plants += [msgspec.structs.replace(plants[0], number=number) for number in range(len(plants), 2000)]
    shown = cast(garden)
    assert len(shown) == MOST_FLOWERS
    assert {plant.species for plant in shown} == set(garden.herbarium())


def test_three_crossings_lead_to_the_ending_and_back_to_the_garden(garden):
    with contextlib.closing(staged(garden.record, (320, 180))) as app:
        hands, home = Puppeteer(app), app.scene
        for chamber in range(3):
            breed_a_key(app.garden)
            app.show(home, HeartDoor(app))
            hands.wait(0.05)
            app.scene.act("accept")
            if not chamber:
                app.scene.world.hearts = 0
                app.scene.finish()
            assert isinstance(app.scene, Crossing)
            won(app.scene.level, app.scene.world)
            app.scene.finish()
        assert isinstance(app.scene, Ending)
        assert garden.record.heart.ended
        app.scene.age = 20
        for skipped in (False, True):
            app.scene.act("accept")
            hands.wait(0.05)
            assert (app.scene.age >= TALLY) == skipped
        app.scene.act("accept")
        assert app.scenes == [home]
