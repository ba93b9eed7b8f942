"""The two trials that are played in the tray: picking examples, and threading beads."""

import itertools

from game.campaign.trials.bridge import LEVEL, STEPS
from game.campaign.trials.editable import MOST_BEADS, Editable
from game.campaign.trials.puzzle import Move
from game.campaign.trials.trainee import CARDS, Trainee
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, INK, MUTED, RAISED, ROSE
from game.ui.art.sprout import SKIN
from game.ui.trials import trinkets
from game.ui.trials.bridging import MEMORY_AT_THE_SIDE, Bridging
from game.ui.trials.show import TRAY, TRAY_HEIGHT
from game.ui.widgets.pen import Box, Pen

CARD_PITCH, SLOT_WIDTH, RACK_WIDTH = 102, 54, 336


class Picking(Bridging[Trainee]):
    keys = "[left]", "[right]", "Choose", "[accept]", "Show it, or put it away"
    memory = MEMORY_AT_THE_SIDE

    def cues_in_focus(self) -> list[int]:
        return [] if self.trial.ready else self.puzzle.cards[self.slot, :, 0].tolist()

    def boxes(self, pen: Pen) -> list[Box]:
        lifts = (12 * shown for shown in self.trial.settings)
        return [
            (12 + CARD_PITCH * card, TRAY - lift, CARD_PITCH - 6, TRAY_HEIGHT)
            for card, lift in zip(range(CARDS), lifts, strict=True)
        ]

    def hint_words(self, move: Move) -> str:
        return "Show it this one" if move.choice else "Put this one away"

    def draw_tray(self, pen: Pen) -> None:
        super().draw_tray(pen)
        for box, card, shown in zip(self.boxes(pen), self.puzzle.cards.tolist(), self.trial.settings, strict=True):
            (left, top, width, _), pitch = box, 58 / len(card) + 8
            pen.panel(box, RAISED if shown else CARD, 1, 13)
            heights = [0, *itertools.accumulate(LEVEL - step for _, step in card)]
            middle = (max(heights) + min(heights)) / 2
            for number, height in enumerate(heights):  # The example, as the ground that it would make.
                x = left + width / 2 + 21 * (number - len(heights) / 2)
                pen.icon(trinkets.leaf(2, False, False), x + 1, top + 77 - 5 * (height - middle), 9)
            for number, (lantern, step) in enumerate(card):
                x = left + width / 2 + pitch * (number - (len(card) - 1) / 2)
                pen.icon(trinkets.lantern(lantern), x, top + 20, 23)
                pen.icon(trinkets.bead(step, GOLD if shown else SKIN), x, top + 46, 22)
            if shown:
                pen.panel((left + width / 2 - 13, top + TRAY_HEIGHT - 9, 26, 18), GOLD, 1, 9)
                pen.icon(icons.tick(INK), left + width / 2, top + TRAY_HEIGHT, 13)


class Threading(Bridging[Editable]):
    keys = "[left]", "[right]", "Choose", "[up]", "Add a bead", "[down]", "Take one off"
    memory = MEMORY_AT_THE_SIDE

    def cues_in_focus(self) -> list[int]:
        return [] if self.trial.ready else [self.slot // len(STEPS)]

    def boxes(self, pen: Pen) -> list[Box]:
        racks = range(len(self.span.counts))
        return [
            (self._rack(cue) + 54 + SLOT_WIDTH * step, TRAY + 2, SLOT_WIDTH - 2, TRAY_HEIGHT - 4)
            for cue in racks
            for step in STEPS
        ]

    def hint_words(self, move: Move) -> str:
        return f"Put {move.choice} bead{'s' * (move.choice > 1)} here" if move.choice else "Leave no bead here"

    def draw_tray(self, pen: Pen) -> None:
        super().draw_tray(pen)
        for cue, urn in enumerate(self.span.counts.tolist()):
            pen.panel((self._rack(cue), TRAY, RACK_WIDTH - 8, TRAY_HEIGHT), CARD, 0.9, 14)
            pen.icon(trinkets.lantern(cue), self._rack(cue) + 29, TRAY + 38, 34)
            full = sum(urn) == MOST_BEADS
            pen.text(
                f"{sum(urn)} of {MOST_BEADS}",
                self._rack(cue) + 29,
                TRAY + 82,
                14,
                ROSE if full else MUTED,
                "centre",
                50,
            )
        for slot, (left, top, width, _) in enumerate(self.boxes(pen)):
            (cue, step), x = divmod(slot, len(STEPS)), left + width / 2
            count, total = self.span.counts[cue, step], max(self.span.counts[cue].sum(), 1)
            pen.icon(trinkets.bead(step, RAISED), x, top + 58, 25)
            for number in range(count):
                pen.icon(trinkets.bead(step, SKIN), x, top + 58 - 21 * number, 25)
            pen.text(f"{count / total:.0%}", x, top + 83, 14, CREAM if count else FAINT, "centre", width - 6)

    def _rack(self, cue: int) -> float:
        return MEMORY_AT_THE_SIDE[0] - RACK_WIDTH * (len(self.span.counts) + 3) / 2 + RACK_WIDTH * cue
