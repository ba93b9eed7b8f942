"""How every command reports: a line for each item, in input order, and the worst exit status."""

import contextlib
import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import click
lazy from joblib import Parallel, delayed
lazy from rich.console import Console
lazy from rich.progress import Progress

from game.base.errors import BadInput, Unmet

Row = dict[str, Any]
Outcome = Row | BadInput | Unmet
QUIET_SECONDS = 10


def mention(text: str) -> None:
    click.echo(f"underbloom: {' '.join(text.split())}", err=True)


def complain(error: BadInput | Unmet) -> int:
    mention(str(error))
    return 2 if isinstance(error, BadInput) else 1


def report(
    outcomes: Iterable[Outcome], as_json: bool, say: Callable[[Row], str], passed: Callable[[Row], bool] = bool
) -> int:
    status = 0
    for outcome in outcomes:
        if isinstance(outcome, dict):
            click.echo(json.dumps(outcome) if as_json else say(outcome))
            status = max(status, int(not passed(outcome)))
        else:
            status = max(status, complain(outcome))
    return status


def batch[Item](work: Callable[[Item], Row], items: Sequence[Item], jobs: int) -> Iterator[Outcome]:
    """Each item's row or its failure, in order."""
    if jobs == 1 or len(items) == 1:
        return (_attempt(work, item) for item in items)
    workers = Parallel(min(jobs, len(items)), return_as="generator")
    outcomes: Iterator[Outcome] = workers(delayed(_attempt)(work, item) for item in items)
    return outcomes


@contextlib.contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share done. Where no terminal shows a bar, long work prints a line now and then."""
    console, last_line = Console(stderr=True), time.monotonic()
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(doing, total=1)

        def tell(share: float) -> None:
            nonlocal last_line
            bar.update(task, completed=share)
            if not console.is_terminal and time.monotonic() > last_line + QUIET_SECONDS:
                last_line = time.monotonic()
                mention(f"{doing.lower()}: {share:.0%}")

        yield tell


def ms_since(began: float) -> float:
    return round((time.perf_counter() - began) * 1000, 2)


def _attempt[Item](work: Callable[[Item], Row], item: Item) -> Outcome:
    try:
        return work(item)
    except (BadInput, Unmet) as error:
        return error
