"""Where the workshop keeps the user's work."""

from pathlib import Path
from typing import Literal

from game.base.paths import home


def shelf(name: Literal["levels", "models", "exports", "unsaved", "runs"]) -> Path:
    """A folder in the user's data folder. It is made when something is first written to it."""
    return home() / "workshop" / name
