"""What a sentence does to the descent, read from its words. None touches a level, so none can void a proof."""

import re
from typing import NamedTuple

from game.campaign.tales.tale import Fortune

GIFT, TOLL, WAGER = 10, 6, 12
LIGHT_SHARE = 3
"""A level's pollen grows by one part in so many."""


class Meaning(NamedTuple):
    words: str
    says: str
    kind: bool = True


MEANINGS: dict[Fortune, Meaning] = {
    "hurt": Meaning(
        r"(?:scratch|scald|scorch|prick|pinch|sting|burn|bruis|blister|wound)(?:e|es|s|ed|ing)?|bites?|bitten|stung",
        "Costs a heart, but never your last",
        kind=False,
    ),
    "pay": Meaning(
        r"you\b.*\b(?:pay|paid|buy|bought|bribe)|you (?:give|gave|offer|spend|spill|lose)(?: \w+){0,4} pollen",
        f"Costs {TOLL} pollen",
        kind=False,
    ),
    "mend": Meaning(
        r"soup|tea|naps?|you(?: \w+)? (?:sleep|slept|asleep|rest|doze)|heal(?:s|ed)?|balm", "Heals every heart"
    ),
    "gain": Meaning(r"pollen|honey|gold|treasure", f"Gives {GIFT} pollen"),
    "seed": Meaning(r"seeds?|pips?", "Gives a seed"),
    "light": Meaning(r"(?:glow|gleam|shin)(?:e|es|s|ed|ing)?|shone|fireflies", "The level pays a third more pollen"),
    "hurry": Meaning(r"run|runs|ran|(?:rac|chas)(?:e|es|ed)|dash|hurry", f"The level’s bonus pays {WAGER} more"),
}
AT_HOME: frozenset[Fortune] = frozenset({"pay", "gain", "seed"})
"""Those that mean something with no level ahead."""
_DENIAL = re.compile(r"(?:\b(?:no|not|never|without|nor)|n’t)(?: \w+){0,2} $")


def fortunes_of(sentence: str) -> tuple[Fortune, ...]:
    found = [fortune for fortune, meaning in MEANINGS.items() if _affirms(sentence.casefold(), meaning.words)]
    return tuple(fortune for fortune in found if fortune != "gain" or "pay" not in found)


def _affirms(sentence: str, words: str) -> bool:
    return any(
        not _DENIAL.search(sentence[: match.end()].rpartition(" ")[0] + " ")
        for match in re.finditer(rf"\b(?:{words})\b", sentence)
    )
