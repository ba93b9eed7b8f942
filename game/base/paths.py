"""Where shipped data, the player's files and compiled code live."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent


def shipped(name: str) -> Path:
    """A file under assets/, levels/ or models/, in an installed wheel or in the checkout."""
    packed = PACKAGE / "data"
    return (packed if packed.is_dir() else PACKAGE.parent) / name


def home() -> Path:
    return Path(os.environ.get("UNDERBLOOM_HOME") or platformdirs.user_data_path("underbloom", appauthor=False))


def cache() -> Path:
    return platformdirs.user_cache_path("underbloom", appauthor=False)
