"""How small the autoencoder packs a level of your own."""

from game.engine.level import Level
from game.generators.wilds.autoencoder.model import own_model
from game.generators.wilds.autoencoder.packing import Compression, compression
from game.workshop.aids.advisers import Taught, model_of
from game.workshop.draft import checked_level


def compress(level: Level, *, model: Taught = None) -> Compression:
    """The sizes of its tiles, with no lever pulled, as the autoencoder packs them and as zlib does."""
    return compression(model_of(model) or own_model(), checked_level(level).picture)
