"""A mark for the learners that need torch, so that the workshop can say so before they are tried."""

import msgspec

from game.generators.contract import Learner


class NeuralLearner[Dials: msgspec.Struct](Learner[Dials]):
    """Its models are used without torch, like any other."""
