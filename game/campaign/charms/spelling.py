"""Cards as strings of tokens: one for each term, then the name, in whole words where the deck has them."""

from collections.abc import Iterable, Sequence

from game.base.errors import BadInput
from game.campaign.charms.cards import LETTERS, LONGEST_NAME, Card, Wish
from game.campaign.charms.terms import TERMS
from game.learning.seq2seq import END

MISSING = END + 1
LONGEST = len(TERMS) + LONGEST_NAME + 1


def vocabulary(deck: Iterable[Card]) -> list[str]:
    """No word of a name can be mistaken for a term, since it cannot hold a colon."""
    terms = [f"{field}:{term}" for field, terms in TERMS.items() for term in terms]
    words = {word for card in deck for word in card.name.split() if len(word) > 1}
    return [":end", ":missing", *terms, *LETTERS, *sorted(words)]


class Spelling:
    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = tokens
        self._numbers = {token: number for number, token in enumerate(tokens)}

    def spell(self, name: str, *terms: str) -> list[int]:
        """An empty field becomes MISSING."""
        numbers = self._numbers
        spelled = [numbers[f"{field}:{term}"] if term else MISSING for field, term in zip(TERMS, terms, strict=True)]
        for place, word in enumerate(name.split()):
            spelled += [numbers[token] for token in (*" " * bool(place), *([word] if word in numbers else word))]
        return spelled if name else [*spelled, MISSING]

    def ask(self, wish: Wish) -> list[int]:
        return self.spell(wish.name, wish.trigger, wish.effect, wish.cost)

    def read(self, spelled: list[int], gleam: int) -> Card | None:
        """None if it is no valid card."""
        tokens = [self.tokens[number] for number in spelled[: spelled.index(END)]] if END in spelled else []
        terms, name = [token.partition(":") for token in tokens[: len(TERMS)]], "".join(tokens[len(TERMS) :])
        if [field for field, _, _ in terms] != list(TERMS) or name != " ".join(name.split()):
            return None
        trigger, effect, cost = (term for _, _, term in terms)
        try:
            return Card(name, trigger, effect, cost, gleam)
        except BadInput:
            return None
