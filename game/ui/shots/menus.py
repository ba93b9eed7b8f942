"""Staged scenes of the title and the menus."""

from game.ui.app import App, Scene
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.title import Title
from game.ui.shots.puppeteer import Shot, opening


def _title(app: App) -> Scene:
    assert isinstance(app.scene, GardenScene)
    return Title(app, app.scene)


SHOTS: dict[str, Shot] = {"title": opening(_title)}
