"""A charm's card, and a wish for one: the fields that the player has fixed."""

import string
import unicodedata
from typing import Annotated

import msgspec

from game.base.errors import BadInput
from game.campaign.charms.terms import COSTS, EFFECTS, GLEAM, TERMS, TRIGGERS, affords
from game.campaign.counts import Count

FIELDS = "name", *TERMS
LONGEST_NAME = 24
LETTERS = string.ascii_letters + string.digits + " '-.,!?&" + "".join(filter(str.isalpha, map(chr, range(0xC0, 0x100))))


class Wish(msgspec.Struct, frozen=True):
    """An empty field is left to the quill."""

    name: str = ""
    trigger: str = ""
    effect: str = ""
    cost: str = ""

    def __post_init__(self) -> None:
        if len(self.name) > LONGEST_NAME:
            raise BadInput(f"A name takes at most {LONGEST_NAME} letters")
        if strange := set(self.name) - set(LETTERS):
            raise BadInput(f"The quill cannot write {min(strange)!r}")
        for field, terms in TERMS.items():
            if (term := getattr(self, field)) and term not in terms:
                raise BadInput(f"there is no {field} {term[:40]!r}; choose from {', '.join(terms)}")
        if reason := why_too_light(self.cost, self.effect):
            raise BadInput(reason)


class Card(Wish, frozen=True):
    gleam: Annotated[int, msgspec.Meta(ge=0, le=len(TERMS))] = 0
    """How many of its terms the quill chose."""
    descents: Count = 0
    """That it has been worn on."""
    spent: Count = 0
    levels: Count = 0
    """The wakings used, and the levels won, since its wakings were last renewed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if blank := [field for field in FIELDS if not getattr(self, field).strip()]:
            raise BadInput(f"this charm has no {blank[0]}")

    @property
    def terms(self) -> tuple[str, str, str]:
        return self.trigger, self.effect, self.cost

    @property
    def wakings(self) -> int:
        """How often it can wake in one descent: as often as its cost pays for."""
        effect = EFFECTS[self.effect]
        allowance = COSTS[self.cost].pays * TRIGGERS[self.trigger].daring * (1 + GLEAM * self.gleam)
        return min(int(allowance / effect.worth + 1e-9), effect.most)

    def grants(self, wish: Wish) -> bool:
        return all(getattr(wish, field) in ("", getattr(self, field)) for field in FIELDS)


def why_too_light(cost: str, effect: str) -> str | None:
    if cost and effect and not affords(cost, effect):
        lightest = next(each for each in COSTS if affords(each, effect))
        return f"That cost is too light for that effect. It asks at least: {COSTS[lightest].words.lower()}"
    return None


def tidy_name(name: str) -> str:
    """With single spaces, plain apostrophes and a capital to each word, as the deck has them."""
    words = unicodedata.normalize("NFC", name).replace("’", "'").split()
    return " ".join(word[0].upper() + word[1:] if word[0] not in "ßÿ" else word for word in words)


def wish_for(name: str = "", trigger: str = "", effect: str = "", cost: str = "") -> Wish:
    """From fields as somebody typed them."""
    if not all(isinstance(field, str) for field in (name, trigger, effect, cost)):
        raise BadInput("each field of a charm is text, or is left out")
    return Wish(tidy_name(name), *(" ".join(term.lower().split()) for term in (trigger, effect, cost)))
