"""How alike two sentences are, by the uncommon words that they share."""

import functools
import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_SMALL_WORDS = """a about after again all along already also always am an and another any anyone are as at away back be
because been before being both but by can cannot come comes could did do does down each even ever every everyone far
for from get gets give gives go goes going gone good got had has have he her here hers herself him himself his how i if
in into is it its itself just let lets like little ll make makes may me might more most much must my never next no
nobody nor not nothing now of off oh on once one only onto or other our out over own put quite rather re really s said
say says see seems she should so some somebody someone something still t take takes than that the their them then there
these they thing this those though through till to too turn turns under until up upon ve very was we well were what
when where which while who whoever whose why will with without would yet you your yours"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())
_KIN = """cry weep wept sob tears, run ran race dash hurry chase, sleep slept asleep nap doze, glow shine shone gleam,
find found discover, lose lost mislay, pay paid buy bought, tread trod trodden stomp, break broke broken split,
bite bit bitten nip, lift raise, rise risen, fall fell fallen drop tumble, sing sang hum, fly flew, dig dug,
hide hid hidden, ask inquire, big huge great enormous, small tiny, seed pip, climb clamber, shout yell, eat ate"""
KIN = {word: words.split()[0] for words in _KIN.split(",") for word in words.split()}
"""Words of one meaning, in place of the paper's WordNet."""
LONE = 0.15
"""A word that only one sentence has is its teller's flourish, and counts for this much."""

type Vectors = NDArray[np.float64]


@functools.lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Rough, but the same for “skate”, “skates” and “skating”."""
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = re.sub(r"(?<=\w\w[^s])s$", "", word)
    word = re.sub(r"(?<=\w\w\w)(?:ing|(?<!e)ed|y)$", "", word)
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", re.sub(r"(?<=\w\w\w)e$", "", word))


_MEANINGS = {stem(word): stem(meaning) for word, meaning in KIN.items()}


def words_of(sentence: str) -> dict[str, str]:
    """Each word that carries meaning, by its stem."""
    words = (word for word in re.findall(r"[^\W\d_]+", sentence.casefold()) if word not in SMALL_WORDS)
    return {_MEANINGS.get(stem(word), stem(word)): word for word in words}


class Vocabulary:
    def __init__(self, sentences: Sequence[str]) -> None:
        counts = Counter(word for sentence in sentences for word in words_of(sentence))
        self._columns = {word: column for column, word in enumerate(w for w, count in counts.items() if count > 1)}
        self.weights = {word: math.log(1 + len(sentences) / counts[word]) for word in self._columns}
        self._lone = LONE * math.log(1 + len(sentences))

    def vectors(self, sentences: Sequence[str]) -> Vectors:
        """TF-IDF, so that the product of two rows is their cosine."""
        rows = np.zeros((len(sentences), len(self._columns)))
        for row, words in zip(rows, map(words_of, sentences), strict=True):
            length = math.hypot(*(self.weights.get(word, self._lone) for word in words))
            for word in words.keys() & self._columns.keys():
                row[self._columns[word]] = self.weights[word] / length
        return rows
