import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command line sets it.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the player's own saves."""
    monkeypatch.setenv("UNDERBLOOM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
