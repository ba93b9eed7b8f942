"""Model files: safetensors, with the notes as JSON in one more tensor. Nothing in them can run."""

import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.base.files import read_bytes
from game.base.paths import shipped
from game.engine.level import STYLES
from game.engine.tiles import LETTERS

VERSION = 1
MAX_BYTES = 200_000_000
NOTES, SEAL = "notes", "seal"


class Notes(msgspec.Struct, frozen=True):
    """What a model is, and what made it."""

    kind: str
    """Its generator's name."""
    letters: str
    """For each symbol, its letter in the levels learned from..."""
    tiles: tuple[Annotated[int, msgspec.Meta(ge=0, lt=len(LETTERS))], ...]
    """...and the tile that it is here."""
    styles: tuple[Annotated[int, msgspec.Meta(ge=0, lt=len(STYLES))], ...]
    """The numbers of the styles that it has seen."""
    sources: tuple[str, ...]
    seed: int
    settings: dict[str, int | float | str]
    extra: dict[str, Any] = {}
    """Whatever else this kind of model keeps."""
    version: int = VERSION


@dataclass(frozen=True, eq=False)
class Model:
    notes: Notes
    arrays: dict[str, NDArray[Any]]
    file: Path | None = None
    """Where it was read from, for complaints to name."""

    @functools.cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(msgspec.json.encode(self.notes, order="sorted"))
        for name, array in sorted(self.arrays.items()):
            digest.update(f"{name} {array.dtype} {array.shape}".encode() + array.tobytes())
        return digest.hexdigest()[:16]

    def of_kind(self, kind: str) -> Model:
        """Itself, or raises BadInput."""
        if self.notes.kind != kind:
            raise self._refusal(f"it is a model for {self.notes.kind}, not for {kind}")
        return self

    def damaged(self, cause: str) -> BadInput:
        return self._refusal(f"it is damaged: {cause}; train it again")

    def _refusal(self, why: str) -> BadInput:
        return BadInput(f"{self.file or 'model'}: {why}")


def model_bytes(model: Model) -> bytes:
    texts = {NOTES: msgspec.json.encode(model.notes), SEAL: model.fingerprint.encode()}
    tensors = {name: np.array(array, order="C") for name, array in model.arrays.items()}
    return safetensors.numpy.save(tensors | {name: np.frombuffer(text, np.uint8) for name, text in texts.items()})


def read_model(path: Path) -> Model:
    try:
        arrays = safetensors.numpy.load(read_bytes(path, MAX_BYTES))
    except (safetensors.SafetensorError, KeyError) as error:
        raise BadInput(f"{path}: not a model file, or cut short or damaged: {error}") from None
    if not {NOTES, SEAL} <= set(arrays):
        raise BadInput(f"{path}: not a model of levels that `train` wrote")
    text, seal = arrays.pop(NOTES).tobytes(), arrays.pop(SEAL).tobytes()
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise BadInput(f"{path}: it is model version {version}, and this Underbloom reads up to {VERSION}")
        model = Model(msgspec.json.decode(text, type=Notes), arrays, path)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"{path}: the model's notes are damaged: {error}") from None
    if model.fingerprint.encode() != seal:
        raise BadInput(f"{path}: the model is damaged: its contents do not match its checksum")
    return model


@functools.cache
def shipped_model(kind: str) -> Model:
    return read_model(shipped(f"models/{kind}.safetensors"))


class _Versioned(msgspec.Struct):
    version: int
