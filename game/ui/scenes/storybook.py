"""The book of tales: each plot as it was learned, and the place where new tellings are dropped."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.base.errors import BadInput
from game.campaign.tales.following import mark_of
from game.campaign.tales.plot import Plot
from game.campaign.tales.shelf import Shelf, folder, shelf, take_in
from game.campaign.tales.tale import Line
from game.formats.tellings import holds_tellings, tidy
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, LILAC, MUTED, RAISED, ROSE, mix
from game.ui.art.omens import omen
from game.ui.scenes.page import Page
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.widgets.plot_map import MAP, boxes_of, threads
from game.ui.widgets.tale_cards import consequences

NEWS_SECONDS = 8
VOICES = 3


def open_tellings(app: App) -> bool:
    """Returns whether the letterbox held any."""
    if dropped := [path for path in app.letterbox if holds_tellings(path)]:
        app.letterbox = [path for path in app.letterbox if path not in dropped]
        (app.swap if isinstance(app.scene, Storybook) else app.push)(Storybook(app, dropped=dropped))
    return bool(dropped)


def _read(title: str, dropped: Sequence[Path]) -> tuple[Shelf, str, list[str]]:
    """Also the title at which to open, and what became of each file."""
    news = []
    for path in dropped:
        try:
            whole, added = take_in(path)
            title = whole.title
            news.append(f"“{title}” has {added or 'no'} new telling{'s' * (added != 1)}")
        except BadInput as error:
            news.append(str(error).replace(str(path), tidy(path.name)))
    found = shelf()
    return found, title, news[-3:] + [trouble for trouble in found.troubles if dropped and f"“{title}”" in trouble]


class Storybook(Page):
    takes_post = True
    paint_budget = 0.004  # Its frames are cheap, and it has many words.

    def __init__(self, app: App, title: str = "", dropped: Sequence[Path] = ()) -> None:
        super().__init__(app)
        self._reading = app.painter.submit(_read, title or app.garden.record.journey.bookmark, dropped)
        self._shelf: Shelf | None = None
        self._page = self._event = 0
        self._heard: set[int] = set()

    def open_post(self) -> None:
        if not open_tellings(self.app):
            self.leave()

    def update(self, dt: float) -> None:
        if not self._shelf and self._reading.done():
            self._shelf, title, news = self._reading.result()
            self._turn(next((page for page, plot in enumerate(self._shelf.plots) if plot.title == title), 0))
            self.focus.on = 0
            if news:
                self.app.tell(". ".join(news), NEWS_SECONDS)

    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "", ("[move]", "Look", "[back]", "Close"))
        if not self._shelf:
            pen.text("Opening the book…", 640, 340, 24, MUTED, "centre")
            return
        (plots, troubles), journey = self._shelf, self.app.garden.record.journey
        plot, self._event = plots[self._page], self.focus.on if isinstance(self.focus.on, int) else self._event
        endings = set(plot.graph.ending.nonzero()[0].tolist())
        pen.text(plot.title, 40, 48, 34, widest=700)
        ways = f"{plot.stories:,} ways" if plot.stories > 1 else "one way"
        about = f"Learned from {len(plot.situation.tellings)} tellings, it can go {ways}."
        found = f" You have heard {len(endings & self._heard)} of its {len(endings)} endings" * (len(endings) > 1)
        pen.text(about + found, 40, 86, 16, MUTED, widest=700)
        self._draw_map(pen, plot)
        marked = journey.bookmark == plot.title
        button(self, pen, "It comes next" if marked else "Follow it next", (790, 34, 210, 44), self._mark, "mark")
        button(self, pen, "<", (1030, 34, 58, 44), partial(self._turn, self._page - 1))
        pen.text(f"{self._page + 1} of {len(plots)}", 1135, 56, 17, MUTED, "centre", 84)
        button(self, pen, ">", (1182, 34, 58, 44), partial(self._turn, self._page + 1))
        self.focus.draw_ring(pen, 11)
        self._draw_event(pen, plot, self._event)
        pen.text(f"To add your own, drop a text file here or put it in {folder()}", 640, 646, 15, MUTED, "centre", 1200)
        if troubles:
            trouble = troubles[int(self.age / NEWS_SECONDS) % len(troubles)]
            pen.text(f"Left out: {trouble}", 640, 669, 15, ROSE, "centre", 1200)

    def _turn(self, page: int) -> None:
        assert self._shelf
        self._page, self._event, heard = page % len(self._shelf.plots), 0, self.app.garden.record.journey.heard
        events = enumerate(self._shelf.plots[self._page].events)
        self._heard = {number for number, event in events if heard & {*map(mark_of, event.sentences.values())}}

    def _mark(self) -> None:
        assert self._shelf
        journey, title = self.app.garden.record.journey, self._shelf.plots[self._page].title
        journey.bookmark = "" if journey.bookmark == title else title
        self.app.garden.save()

    def _draw_map(self, pen: Pen, plot: Plot) -> None:
        place = pen.rect((MAP.x, MAP.y, MAP.width, MAP.height))
        pen.screen.blit(threads(plot, place.size), place)
        for number, (event, (x, y, wide, tall)) in enumerate(zip(plot.events, boxes_of(plot), strict=True)):
            self.focus.offer(number, box := (x, y, wide, tall))
            ruled_out, heard = plot.graph.excludes[self._event, number], number in self._heard
            pen.panel(box, CARD if ruled_out else mix(RAISED, LILAC, 0.25 * heard), 1, 11)
            if plot.graph.ending[number]:
                pen.panel(box, FAINT if ruled_out else LILAC, 1, 11, outline=1.5)
            words = event.keywords[: int(tall // 20) * (wide > 50)]
            for row, word in enumerate(words):
                middle = y + tall / 2 + 18 * (row - (len(words) - 1) / 2)
                pen.text(word, x + wide / 2, middle, 15, FAINT if ruled_out else CREAM, "centre", wide - 10)
            if ruled_out or heard:
                pen.icon(icons.cross(ROSE) if ruled_out else icons.tick(GOLD), x + 3, y + 2, 18)
            for corner, fortune in enumerate(event.fortunes):
                pen.icon(omen(fortune), x + wide - 4 - 20 * corner, y + 1, 20)

    def _draw_event(self, pen: Pen, plot: Plot, number: int) -> None:
        event, graph = plot.events[number], plot.graph
        pen.panel((34, 480, 1212, 146), CARD, 1, 18)
        notes = [f"Told by {len(event.sentences)}"]
        notes += ["may be skipped"] * int(graph.optional[number]) + ["an ending"] * int(graph.ending[number])
        notes += ["rules out those that are crossed"] * int(graph.excludes[number].any())
        pen.text(" · ".join(notes), 58, 504, 16, LILAC, widest=560)
        pen.phrase(consequences((Line("", event.fortunes),)), 1222, 504, 15, GOLD, "right", 580)
        for row, sentence in enumerate([*event.sentences.values()][:VOICES]):
            pen.text(sentence, 58, 538 + 30 * row, 18, MUTED if row else CREAM, widest=1164)
