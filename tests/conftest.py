import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command line sets it.


@pytest.fixture(autouse=True)
def fewer_frames(monkeypatch):
    """Drawing is most of what a staged game costs."""
    monkeypatch.setattr("game.ui.shots.puppeteer.Puppeteer.draws_every", 5)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the player's own saves."""
    monkeypatch.setenv("UNDERBLOOM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
