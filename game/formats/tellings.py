"""A file of tellings: a title, lines for turning back, and paragraphs that each tell the same situation."""

import itertools
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from game.base.errors import BadInput
from game.base.files import read_text

MAX_BYTES = 200_000
MOST_TELLINGS, FEWEST_SENTENCES, MOST_SENTENCES = 60, 3, 20
LONGEST_SENTENCE, LONGEST_TITLE = 160, 48
_STOP = r"[.!?…][\"'”’)]*"
_SENTENCE = re.compile(rf"\S.*?(?:(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt){_STOP}(?= \W*\w)(?! \W*[a-z])|$)")

type Telling = tuple[str, ...]


@dataclass(frozen=True)
class Situation:
    title: str
    tellings: tuple[Telling, ...]
    farewells: tuple[str, ...] = ()
    """For a player who turns back."""


def read_situation(path: Path) -> Situation:
    """Its title is empty if the file gives none."""
    return parse_situation(read_text(path, MAX_BYTES), str(path))


def parse_situation(text: str, source: str) -> Situation:
    lines = [(number, tidy(line)) for number, line in enumerate(text.splitlines(), 1)]
    farewells = [_short(line.lstrip("> "), f"{source}, line {n}") for n, line in lines if re.match(">.*\\w", line)]
    lines = [(number, line) for number, line in lines if not line.startswith(">")]
    paragraphs = [list(group) for filled, group in itertools.groupby(lines, lambda line: bool(line[1])) if filled]
    title = ""
    if paragraphs and _is_title([line for _, line in paragraphs[0]]):
        number, title = paragraphs[0].pop(0)
        if len(title := title.strip("# ")) > LONGEST_TITLE:
            raise BadInput(f"{source}, line {number}: a title has at most {LONGEST_TITLE} characters")
    if not 0 < len(paragraphs := [each for each in paragraphs if each]) <= MOST_TELLINGS:
        raise BadInput(f"{source}: has {len(paragraphs)} tellings; write 1 to {MOST_TELLINGS}, a blank line apart")
    tellings = [_telling([line for _, line in each], f"{source}, line {each[0][0]}") for each in paragraphs]
    return Situation(title, tuple(tellings), tuple(farewells))


def situation_text(situation: Situation) -> str:
    farewells = "\n".join(f"> {line}" for line in situation.farewells)
    return "\n\n".join(filter(None, [f"# {situation.title}", farewells, *map("\n".join, situation.tellings)])) + "\n"


def holds_tellings(path: Path) -> bool:
    """Levels are text files too, so its start is read to see whether it is prose."""
    try:
        with path.open("rb") as file:
            text = file.read(2000).decode(errors="ignore").replace("\0", "") if path.suffix.lower() == ".txt" else ""
    except OSError:
        return False
    return (
        "+++" not in text and sum(each.isalpha() or each.isspace() for each in text) > 0.8 * len(text) and " " in text
    )


def tidy(line: str) -> str:
    shown = "".join(each for each in unicodedata.normalize("NFC", line) if each.isprintable() or each.isspace())
    return " ".join(re.sub(r"(?<=\w)'", "’", shown).split())


def _is_title(paragraph: list[str]) -> bool:
    return paragraph[0].startswith("#") or (len(paragraph) == 1 and len(_SENTENCE.findall(paragraph[0])) == 1)


def _telling(lines: list[str], place: str) -> Telling:
    """With no full stops, each line is a sentence. With them, lines may be wrapped anywhere."""
    lines = [re.sub(r"^(?:[-*•]|\d{1,2}[.)]) ", "", line) for line in lines]
    stopped = any(re.search(f"{_STOP}$", line) for line in lines)
    runs = re.sub(rf"({_STOP})\n|\n", lambda end: f"{end[1]}\n" if end[1] else " ", "\n".join(lines)).split("\n")
    sentences = [sentence for run in (runs if stopped else lines) for sentence in _SENTENCE.findall(run)]
    if not FEWEST_SENTENCES <= len(sentences) <= MOST_SENTENCES:
        wanted = f"{FEWEST_SENTENCES} to {MOST_SENTENCES} sentences"
        raise BadInput(f"{place}: a telling is one paragraph of {wanted}, and this has {len(sentences)}")
    return tuple(_short(sentence, place) for sentence in sentences)


def _short(sentence: str, place: str) -> str:
    if len(sentence) > LONGEST_SENTENCE:
        raise BadInput(f"{place}: “{sentence[:30]}…” is over {LONGEST_SENTENCE} characters; make it two sentences")
    return sentence
