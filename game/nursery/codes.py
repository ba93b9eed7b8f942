"""Share codes, such as TOMB-32D8-SK5: a generator's name, then its dials, a seed and two checks."""

import dataclasses
import hashlib
import re
import textwrap
import unicodedata
import zlib
from collections.abc import Iterable

from game.base.errors import BadInput, Unmet
from game.base.seeds import checked
from game.engine.level import Level
from game.formats.model_file import Model
from game.generators.contract import PLACEMENT
from game.generators.steps import Watch
from game.nursery.codebook import Digits, put_dials, take_dials
from game.nursery.gate import raise_level
from game.nursery.recipe import Recipe
from game.nursery.registry import GENERATORS, generator_named

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32."""
LOOK_ALIKES = str.maketrans("OIL|U", "0111V")
CHECKSUM = 32_749
"""A prime, so one wrong letter or two swapped neighbours are always caught."""
MARKS = 1024
"""How many values the checks on the level and on the model have."""
SEED_LENGTHS = 16
"""A seed has at most 13 letters. The lengths past that are kept for later kinds of code."""
LONGEST = 400


@dataclasses.dataclass(frozen=True)
class Code:
    recipe: Recipe
    level_mark: int
    model_mark: int
    """0 for a generator with no model."""

    def __str__(self) -> str:
        generator, seed, digits = self.recipe.generator, self.recipe.seed, Digits()
        digits.put(self.level_mark, MARKS)
        digits.put(bool(self.model_mark), 2)
        if self.model_mark:
            digits.put(self.model_mark, MARKS)
        digits.put(length := len(_spelled(seed)), SEED_LENGTHS)
        digits.put(seed, 32**length)
        put_dials(digits, generator.name, generator.dials, self.recipe.settings)
        letters = _spelled(digits.number * CHECKSUM + _salt(generator.name))
        return "-".join([generator.name.upper(), *textwrap.wrap(letters, 3 if len(letters) % 4 == 1 else 4)])

    def using(self, models: Iterable[Model]) -> Code:
        """With whichever of these models it was made by."""
        name = self.recipe.generator.name
        for model in models:
            if model.notes.kind in (name, PLACEMENT) and _model_mark(model.fingerprint) == self.model_mark:
                recipe = dataclasses.replace(self.recipe, generator=generator_named(name, model))
                return dataclasses.replace(self, recipe=recipe)
        return self

    def grow(self, watch: Watch | None = None) -> Level:
        """Raises Unmet. `doubt` says whether it is the level that was shared."""
        try:
            return raise_level(self.recipe.generator, self.recipe.dials, self.recipe.seed, watch=watch).level
        except Unmet as unmet:
            raise Unmet(f"{self._cause()}, and no level grows from it here: {unmet}") from None

    def doubt(self, grown: Level) -> str:
        """Empty if this is the very level that the code was made from."""
        return "" if _level_mark(grown) == self.level_mark else f"{self._cause()}, so this is a different level"

    def _cause(self) -> str:
        if _model_mark((generator := self.recipe.generator).fingerprint) != self.model_mark:
            return f"The code was made with another {generator.name if generator.learner else PLACEMENT} model"
        return "The code was made by another version of Underbloom, or from an edited file"


def code_of(level: Level) -> Code:
    """Raises BadInput for a level that no generator of this version grew."""
    if not (origin := level.origin):
        raise BadInput("a level that was drawn or changed has no code; share its file")
    return Code(Recipe.of(origin).seeded(checked(origin.seed)), _level_mark(level), _model_mark(origin.model))


def regrows(level: Level, models: Iterable[Model] = (), watch: Watch | None = None) -> bool:
    """Whether a level's code would grow it. Its file may have been edited, or be from another version."""
    try:
        return _cells(code_of(level).using(models).grow(watch)) == _cells(level)
    except BadInput, Unmet:
        return False


def read_code(typed: str) -> Code:
    """Case, spaces, dashes and look-alike letters do not matter."""
    if len(typed) > LONGEST:
        raise BadInput(f"that is no code: it is longer than {LONGEST} letters")
    words = [_folded(word) for word in re.findall(r"(?:[^\W_]|\|)+", unicodedata.normalize("NFKC", typed))]
    letters = "".join(words)
    names = sorted((name for name in GENERATORS if letters.startswith(_folded(name))), key=len, reverse=True)
    for name in names:
        if (number := _checked(name, letters[len(_folded(name)) :])) is not None:
            return _unpacked(name, Digits(number))
    if names:
        raise BadInput("the code is mistyped: a letter is wrong, missing or out of place")
    if words and _checked(words[0], "".join(words[1:])) is not None:
        raise BadInput("the code is for a generator that this version lacks; please upgrade")
    raise BadInput(f"that is no code: a code begins with one of {', '.join(GENERATORS).upper()}")


def _unpacked(name: str, digits: Digits) -> Code:
    generator, level_mark = GENERATORS[name], digits.take(MARKS)
    model_mark = digits.take(MARKS) if digits.take(2) else 0
    seed = digits.take(32 ** digits.take(SEED_LENGTHS))
    settings = take_dials(digits, name, generator.dials)
    if digits.number or seed >> 63:
        raise BadInput("the code turns dials that this version lacks; please upgrade")
    try:
        return Code(Recipe(generator, generator.tune(settings), seed), level_mark, model_mark)
    except BadInput as error:
        raise BadInput(f"the code is from another version of Underbloom: {error}") from None


def _checked(name: str, letters: str) -> int | None:
    """The number that these letters carry, if their checksum holds."""
    if not letters or letters[0] == "0" or not set(letters) <= set(ALPHABET):
        return None
    whole = sum(ALPHABET.index(letter) << 5 * place for place, letter in enumerate(reversed(letters)))
    number, rest = divmod(whole, CHECKSUM)
    return number if rest == _salt(name) else None


def _spelled(number: int) -> str:
    return "".join(ALPHABET[number >> shift & 31] for shift in reversed(range(0, number.bit_length(), 5)))


def _folded(word: str) -> str:
    return re.sub(r"[\W_]", "", word.upper().translate(LOOK_ALIKES))


def _salt(name: str) -> int:
    """Never 0, or a code with a 0 too many at its end would pass."""
    return 1 + zlib.crc32(_folded(name).encode()) % (CHECKSUM - 1)


def _cells(level: Level) -> bytes:
    return b"%d %b%b" % (level.width, level.grids.tobytes(), level.things.tobytes())


def _level_mark(level: Level) -> int:
    return int.from_bytes(hashlib.sha256(_cells(level)).digest()[:4]) % MARKS


def _model_mark(fingerprint: str) -> int:
    return 1 + zlib.crc32(fingerprint.encode()) % (MARKS - 1) if fingerprint else 0
