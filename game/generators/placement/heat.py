"""The network's heat map of one level, kept up as finds are laid on it."""

import numpy as np

from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.placement.model import channels_of, rimmed, unpack
from game.learning.heat_net import KINDS, NEAR, head, squares, trunk
from game.learning.layers import NUMPY, Floats
from game.prover.perches import Flags


class Heat:
    def __init__(self, picture: Grid, model: Model) -> None:
        self._weights = unpack(model)
        self._features = trunk(NUMPY, self._weights, channels_of(rimmed(picture)))
        self.rates: list[float] = self._weights["rates"].tolist()
        """The pollen and the seeds that its examples have for each foothold."""

    def odds(self, where: Flags, laid: Flags) -> Floats:
        """By kind, row and column, the log odds of a find beside those that are laid. Elsewhere, minus infinity."""
        near = squares(np.pad(laid, NEAR).astype(np.float32))[where].reshape(-1, (2 * NEAR + 1) ** 2)
        odds = np.full((*where.shape, KINDS), -np.inf, np.float32)
        odds[where] = head(NUMPY, self._weights, self._features[where], near)
        return np.moveaxis(odds, 2, 0)
