"""The quill, which completes a card: Mystical Tutor's denoising sequence-to-sequence model."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from game.base.errors import BadInput, Unmet
from game.base.paths import home, shipped
from game.campaign.charms.cards import Card, Wish
from game.campaign.charms.spelling import LONGEST, Spelling, vocabulary
from game.campaign.charms.terms import TERMS
from game.formats.model_file import Model, read_model
from game.generators.neural import weights_of
from game.learning.seq2seq import Seq2Seq, padded

KIND, FILE = "charms", "charms.safetensors"
TEMPERATURE = 0.9
DRAFTS = 12


class Build(msgspec.Struct):
    """What a quill's file keeps besides its weights."""

    tokens: list[str]
    breadth: Annotated[int, msgspec.Meta(ge=1)]
    width: Annotated[int, msgspec.Meta(ge=1)]

    @property
    def network(self) -> Seq2Seq:
        return Seq2Seq(len(self.tokens), LONGEST, self.breadth, self.width)


class Quill:
    def __init__(self, model: Model) -> None:
        if model.notes.kind != KIND:
            raise BadInput(f"it is a model of {model.notes.kind[:40]!r}, and not of charms")
        try:
            build = msgspec.convert(model.notes.extra, Build)
        except msgspec.ValidationError as error:
            raise BadInput(f"the model's notes are damaged: {error}") from None
        if build.tokens[: len(basics := vocabulary([]))] != basics:
            raise BadInput("it was trained on other terms than this Underbloom's; train it again")
        self._network, self._spelling = build.network, Spelling(build.tokens)
        self._weights = weights_of(model, self._network.shapes())

    def drafts(self, wishes: Sequence[Wish], rng: np.random.Generator) -> list[Card | None]:
        """The raw output: one draft for each wish, which may not grant it, or None where it is no card at all."""
        sources = padded([self._spelling.ask(wish) for wish in wishes])
        written = self._network.sample(self._weights, sources, rng, TEMPERATURE).tolist()
        gleams = [sum(not getattr(wish, field) for field in TERMS) for wish in wishes]
        return list(map(self._spelling.read, written, gleams, strict=True))

    def write(self, wish: Wish, rng: np.random.Generator) -> Card:
        """The first of a few drafts that grants the wish. Failing that, the first that can be corrected."""
        drafts = [card for card in self.drafts([wish] * DRAFTS, rng) if card]
        fixed = {field: term for field, term in msgspec.structs.asdict(wish).items() if term}
        for card in sorted(drafts, key=lambda card: not card.grants(wish)):
            try:
                return Card(**msgspec.structs.asdict(card) | fixed)
            except BadInput:
                continue
        raise Unmet("The quill cannot finish that charm. Leave it more to choose")


def read_quill(path: Path) -> Quill:
    model = read_model(path)
    try:
        return Quill(model)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


@functools.cache
def own_quill() -> Quill:
    return read_quill(shipped(f"models/{FILE}"))


def garden_quill() -> Quill:
    """The player's own, if one lies beside the saves."""
    return read_quill(path) if (path := home() / FILE).exists() else own_quill()
