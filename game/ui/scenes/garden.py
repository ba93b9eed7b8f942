"""The garden: a place to walk in, with its pots, its landmarks and the gate."""

import math
from functools import partial

from game.campaign.charms.bough import Bough
from game.campaign.grounds import Grounds, landmarks
from game.campaign.milestones import STALL
from game.campaign.record import Plant
from game.campaign.tales.following import tales_have_begun
from game.engine import world as events
from game.engine.level import Cell
from game.flowers.species import chart
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import GOLD, INK, MUTED
from game.ui.charms.bough import Charms
from game.ui.charms.hanging import bough_cell
from game.ui.painting_ahead import paint_state_ahead
from game.ui.scenes.arranging import Arranging, choose_flower
from game.ui.scenes.choosing import Choices, Errands, Picker
from game.ui.scenes.flower_card import FlowerCard
from game.ui.scenes.gate_cards import paint_cards_ahead
from game.ui.scenes.herbarium import Herbarium
from game.ui.scenes.pause import Pause
from game.ui.scenes.post import Post, open_dropped
from game.ui.scenes.practice_litter import PracticeLitter
from game.ui.scenes.stall import Trading
from game.ui.scenes.story import Goal, advice, awaiting, through_the_gate
from game.ui.scenes.storybook import Storybook, open_tellings
from game.ui.scenes.strolling import Sight, Strolling
from game.ui.trials.visiting import Repertoire
from game.ui.widgets.pen import Pen
from game.ui.workshop.dropping import play_dropped
from game.ui.workshop.workshop import workshop_of
from game.ui.yard import Yard, paint_yard_ahead

KEYS = "[map]", "Arrange", "[hint]", "Herbarium", "[dials]", "Dials", "[back]", "Pause"


class GardenScene(Strolling):
    takes_post = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._watered_at, self._revived = -math.inf, set[int]()
        self._carrying: Plant | None = None
        app.painter.submit(paint_state_ahead, self.level, 0, self.view.colours, app.screen.size)
        app.painter.submit(paint_yard_ahead, self.yard(), app.screen.size)
        app.painter.submit(paint_cards_ahead)

    def act(self, action: str) -> None:
        app = self.app
        if action == "back":
            app.push(Pause(app))
        elif action == "hint":
            app.push(Herbarium(app))
        elif action == "map":
            self._arrange()
        elif action == "dials":
            app.garden.learn("dials")
            app.push(PracticeLitter(app))

    def open_post(self) -> None:
        if not open_tellings(self.app):
            play_dropped(self.app, workshop_of)

    def update(self, dt: float) -> None:
        app = self.app
        if scene := awaiting(app):
            app.push(scene)
        elif app.letterbox:
            app.push(open_dropped(app))
        else:
            if self._carrying is not app.garden.planted:
                self._carrying = app.garden.planted
                self.carry_lantern()
            if self.stroll(dt) & events.JUMPED:
                app.garden.learn("jump")

    def draw(self, pen: Pen) -> None:
        garden = self.app.garden
        self.draw_yard(pen, self.yard())
        pen.panel((pen.left + 16, pen.top + 14, 288, 40), INK, 0.7, 20)
        pen.purse(garden.record.pollen, pen.left + 42, pen.top + 34)
        found = f"{garden.species_earned()} of {len(chart().species)} species"
        pen.text(found, pen.left + 286, pen.top + 34, 18, MUTED, "right", 160)
        pen.phrase(KEYS, pen.right - 20, pen.bottom - 24, 14, align="right")
        if said := advice(garden):
            pen.prompt(said.words, 640, pen.bottom - 66, 20)
            self._beckon(pen, said.toward)
        self.draw_sights(pen)

    def yard(self) -> Yard:
        garden, since = self.app.garden, self.view.now - self._watered_at
        record, crest = garden.record, garden.planted.flower if garden.planted else None
        potted = Grounds(garden).potted()
        yard = Yard(record.pieces, potted, crest, STALL.reached(garden), not record.today.watered, since, self._revived)
        yard.bough = Bough(garden)
        return yard

    def draw_scenery(self, pen: Pen, potted: dict[Cell, Plant]) -> None:
        yard = self.yard()
        yard.potted = potted | yard.potted
        self.draw_yard(pen, yard)

    def fill_pots(self, plants: list[Plant]) -> dict[Cell, Plant]:
        """The newest of these, for pots that would otherwise be drawn empty."""
        pots = [piece.cell for piece in self.app.garden.record.pieces if piece.is_pot and piece.cell]
        return dict(zip(pots, (plant for plant in reversed(plants) if not plant.gone), strict=False))

    def sights(self) -> list[Sight]:
        app, at, plants = self.app, landmarks(), self.app.garden.record.plants
        sights = [
            Sight(at["gate"], "Go down", lambda: app.push(through_the_gate(app)), 4, 1.8),
            Sight(at["lectern"], "Read the herbarium", lambda: app.push(Herbarium(app)), 1.9, 1.4),
            Sight(at["well"], "Water the garden", self._water, 3.1, 1.5),
            Sight(at["shed"], "Potting shed", self._enter_shed, 3.7, 2),
            Sight(at["postbox"], "Open the post", lambda: app.push(Post(app)), 2, 1.3),
            Sight(at["stall"], "Trade" if STALL.reached(app.garden) else "Read the sign", self._trade, 3.4, 2),
        ]
        if Bough(app.garden).open:
            sights.append(Sight(bough_cell(), "Charms", lambda: app.push(Charms(app)), 5.4, 1.7, -1.3))
        for pot in app.garden.record.pieces:
            if pot.cell and pot.plant is not None:
                sights.append(Sight(pot.cell, f"Tend {plants[pot.plant].name}", partial(self._tend, plants[pot.plant])))
            elif pot.cell and pot.is_pot and plants:
                sights.append(Sight(pot.cell, "Fill this pot", partial(choose_flower, app, pot), 1.2))
        return sights

    def _beckon(self, pen: Pen, toward: Goal) -> None:
        """An arrow over the place, or at the window's edge while it is out of view."""
        if not toward:
            return
        if toward == "pot":
            cells = set(Grounds(self.app.garden).potted())
        else:
            cells = {bough_cell() if toward == "bough" else landmarks()[toward]}
        wanted = [sight for sight in self.sights() if sight.cell in cells]
        at = self.view.at
        sight = min(wanted, key=lambda one: abs(one.cell[0] - at.x) + 4 * abs(one.cell[1] - at.y), default=None)
        if sight and self.view.at.distance_to((sight.cell[0] + 0.5, sight.cell[1] + 1)) > sight.reach:
            x, y = self.on_page(pen, sight.cell, sight.height + 0.7 + 0.15 * math.sin(4 * self.age))
            way = "left" if x < pen.left + 40 else "right" if x > pen.right - 40 else "down"
            x = min(max(x, pen.left + 40), pen.right - 40)
            pen.glow(GOLD, x, y, 54, 0.4)
            pen.panel((x - 19, y - 19, 38, 38), GOLD, 1, 19)
            pen.icon(icons.arrow(way, INK), x, y, 22)

    def _tend(self, plant: Plant) -> None:
        self.app.push(FlowerCard(self.app, plant))

    def _arrange(self) -> None:
        self.app.push(Arranging(self.app, self, self.yard))

    def _enter_shed(self) -> None:
        app = self.app
        choices: Choices = [
            ("All your flowers", lambda: app.push(Picker(app, "Your flowers", app.garden.living(), self._tend))),
            ("Arrange and decorate", self._arrange),
        ]
        if tales_have_begun(app.garden.record):
            choices.append(("The book of tales", lambda: app.push(Storybook(app))))
        if app.garden.record.trials.met:
            choices.append(("Play with the Sprout", lambda: app.push(Repertoire(app))))
        app.push(Errands(app, "Potting shed", choices))

    def _trade(self) -> None:
        if STALL.reached(self.app.garden):
            self.app.push(Trading(self.app))
        else:
            self.app.tell(f"“Back when you have {STALL.species} species. The trader”")

    def _water(self) -> None:
        garden = self.app.garden
        if reason := garden.why_not_water():
            self.app.refuse(reason)
        else:
            self._watered_at, self._revived = self.view.now, {p.number for p in garden.living() if not p.blooms}
            garden.water()
            self.app.audio.play("water")
            self.app.tell("Every flower has all its blooms again")
