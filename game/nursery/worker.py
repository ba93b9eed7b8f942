"""Work on another thread, so that no frame waits for it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

from game.generators.steps import Step


class Job[Word, Result]:
    """`work` is given a function to say how far it has got, which is also how it is stopped."""

    def __init__(self, thread: ThreadPoolExecutor, work: Callable[[Callable[[Word], None]], Result]) -> None:
        self.latest: Word | None = None
        self._cancelled = False
        self.future: Future[Result] = thread.submit(work, self._hear)

    def cancel(self) -> None:
        self._cancelled = True
        self.future.cancel()

    def _hear(self, word: Word) -> None:
        if self._cancelled:
            raise CancelledError
        self._note(word)

    def _note(self, word: Word) -> None:
        self.latest = word


class Growth[Result](Job[Step, Result]):
    """A job whose words are the steps of a level."""

    preview: Step | None = None
    """The latest step that is whole."""

    def _note(self, word: Step) -> None:
        if word.whole:
            self.preview = word
