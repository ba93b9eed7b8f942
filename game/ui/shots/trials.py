"""Staged scenes of the Sprout's trials."""

import pygame

from game.campaign.trials.diary import Name
from game.campaign.trials.puzzle import Move
from game.ui.shots.puppeteer import Puppeteer, Shot, opening
from game.ui.trials.scene import TrialScene
from game.ui.trials.visiting import Repertoire, practise


def _trial(kind: Name, moves: int, seconds: float = 1.6) -> Shot:
    """So many moves into its solution."""

    def stage(hands: Puppeteer) -> None:
        app = hands.app
        app.push(practise(app, kind, app.garden.record.seed, None))
        hands.wait(0.05)
        scene = app.scene
        assert isinstance(scene, TrialScene)
        for _ in [move for move in scene.trial.solution if isinstance(move, Move)][:moves]:
            hands.tap(pygame.KSCAN_H)
            hands.tap(pygame.KSCAN_H)
        scene.focus.on = scene.show.next_slot()
        hands.wait(0.05)
        for _ in range(round(seconds * 20)):  # Only the last moments are drawn.
            scene.update(0.05)
        hands.wait(0.3)

    return stage


def _repertoire(hands: Puppeteer) -> None:
    hands.app.garden.record.trials.met = {"guided": 3, "interrupted": 2, "editable": 1, "role-model": 1, "trainee": 0}
    opening(Repertoire, 0.4)(hands)


SHOTS: dict[str, Shot] = {
    "trial-guided": _trial("guided", 2),
    "trial-interrupted": _trial("interrupted", 1, 5),
    "trial-editable": _trial("editable", 3),
    "trial-role-model": _trial("role-model", 0, 2.2),
    "trial-trainee": _trial("trainee", 3),
    "trial-adversary": _trial("adversary", 5),
    "trial-co-creator": _trial("co-creator", 3),
    "trials": _repertoire,
}
