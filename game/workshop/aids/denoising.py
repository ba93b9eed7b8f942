"""The autoencoder as an adviser. It judges and mends; its windows are too narrow to draw a region, so it quilts."""

from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.wilds.autoencoder import judging
from game.generators.wilds.autoencoder.packing import Compression, compression
from game.learning.layers import Floats
from game.prover.perches import Flags
from game.workshop.aids.habits import Habits
from game.workshop.aids.quilting import Quilting


class Denoising(Quilting):
    unusual = judging.ODD
    scores_windows = True

    def __init__(self, model: Model, habits: Habits) -> None:
        super().__init__(model.notes.styles, habits)
        self._model = model

    def opinion(self, picture: Grid) -> tuple[Floats, Grid]:
        return judging.opinion(self._model, picture)

    def mended(self, picture: Grid, free: Flags) -> Grid:
        return judging.mended(self._model, picture, free)

    def packed(self, picture: Grid) -> Compression:
        return compression(self._model, picture)
