import contextlib

import pygame
import pytest
from msgspec.structs import replace

from game.base.errors import Unmet
from game.campaign.prices import SHOW_PRIZE
from game.campaign.show.breeder import Tastes, breed_alone, from_colour
from game.campaign.show.critics import Wish
from game.campaign.show.judging import Show, award
from game.campaign.show.planning import plan_show
from game.flowers.features import looks
from game.ui.scenes.flower_show import FlowerShow, Lap
from game.ui.scenes.stall import Trading
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from underbloom import sample_flower


def test_the_sprout_breeds_toward_what_it_loves():
    def bed(**loves):
        return breed_alone(sample_flower(3), replace(Tastes(wildness=4), **loves), 1)[-1].seen

    assert min(seen.petals for seen in bed(petals="more")) > max(seen.petals for seen in bed(petals="fewer"))
    assert sum(from_colour(seen, "red") for seen in bed(colour="red")) < sum(
        from_colour(seen, "red") for seen in bed(colour="turquoise")
    )


def test_variety_counts_each_kind_once():
    bed = [looks(replace(sample_flower(3), petals=petals)) for petals in (5, 5, 6, 5, 9, 9, 6, 5)]
    assert Wish("petals", "any", 3).pleased_by(bed) == [0, 2, 4] and not Wish("petals", "any", 4).met_by(bed)
    assert Wish("petals", "fewer", 6).met_by(bed) and not Wish("petals", "fewer", 5).met_by(bed)


def test_there_is_no_lap_until_the_critics_are_pleased():
    (show := Show(plan_show(2))).act(Tastes())
    with pytest.raises(Unmet, match="not yet pleased"):
        show.act("cross")
    for action in show.solution:
        show.act(action)
    assert show.solved


def test_hints_win_the_show_and_the_lap_pays_once():
    with contextlib.closing(staged(grown_garden(0, flowers=8), (640, 360))) as app:
        hands, record = Puppeteer(app), app.garden.record
        purse = record.pollen
        app.push(Trading(app))
        hands.frame()
        hands.press("The flower show", 0.05)
        app.scene.planning.future.result()
        hands.frame()
        for _ in range(7):
            hands.tap(pygame.KSCAN_H)
        for _ in ("breed", "hurry", "run"):
            hands.tap(pygame.KSCAN_RETURN, 0.1)
        app.show(app.scenes[0], FlowerShow(app))  # A lap that is given up costs no tuning.
        app.scene.planning.future.result()
        hands.wait(0.05)
        for _ in ("hurry", "run"):
            hands.tap(pygame.KSCAN_RETURN, 0.1)
        hands.tap(pygame.KSCAN_TAB)
        assert isinstance(app.scene, Lap) and record.pollen == purse
        app.scene.world.won = 1
        app.scene.finish()
        assert record.pollen == purse + SHOW_PRIZE and len(app.scenes) == 1 and award(app.garden) == 0
