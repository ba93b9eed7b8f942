"""A strip on which the voices play, one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.wilds.makeup import depths, reached_in
from game.generators.wilds.scaffold.ensemble import Player, Repertoire, Section
from game.generators.wilds.scaffold.hearing import SILENCE, Scaffold, echo, edge_heard
from game.generators.wilds.scaffold.voices import EDGES, FERRIES, GROUND, LEDGES, PLATFORMS, Note, Voice, edge_note
from game.generators.wilds.strips import RUN_UP
from game.learning.layers import Floats
from game.prover.perches import Flags, Numbers

TRIES = 2
"""Figures offered at each cell."""
EDGE_TRIES = 48
DANGER = 2.2
"""In nats, how much likelier a perilous note is on the hardest screen than on the calmest."""
RESTRAINT = 0.8
"""In nats, how much a climb's ledges hold back if bridges are to follow, which add about as many again."""
NEVER = 30
"""In nats, against a pit where a strip begins."""
NEARLY = 4
"""A way that comes within so many slices of the end gets there."""
BRIDGE_TRIES, BRIDGE_LOOK = 12, 3 * SCREEN // 2


class Manner(NamedTuple):
    sureness: float = 1.35
    """Multiplies the networks' likings."""
    relief: float = 0
    """In nats for each tile by which the ground steps."""
    tempo: float = 0
    """In nats for each note of the other voices."""
    bridged: bool = True


class Bar(NamedTuple):
    """One screen of a strip."""

    style: int
    challenge: float


@dataclass(frozen=True, eq=False)
class Stave:
    lines: Grid
    free: Flags
    """The cells that may be played in."""
    upward: bool
    bars: Sequence[Bar]
    section: Section
    manner: Manner

    def play(self, voice: Voice, rng: np.random.Generator) -> int:
        """Adds the voice's notes to the lines, and says how many they were."""
        if not (player := self.section.get(voice.name)):
            return 0
        return (self._play_edge if voice in EDGES else self._play_notes)(voice, player, rng)

    def bridge(self, rng: np.random.Generator) -> int:
        """Where rough jumps stop short, the voices that give floors play the likeliest note that takes them on."""
        at, added = 0, 0
        perches = np.zeros_like(self.free)
        perches[:NEARLY] = True
        while at < len(self.lines) - NEARLY:
            near = slice(max(at - SCREEN // 2, 0), at + BRIDGE_LOOK)
            if (far := self._carry(perches, near)) <= at:
                for note in self._bridges(at, rng):
                    kept = self.lines[near].copy(), perches[near].copy()
                    note.sound(self.lines)
                    if (far := self._carry(perches, near)) > at:
                        added += 1
                        break
                    self.lines[near], perches[near] = kept
                else:  # It is left to the gate, and the way is taken up again beyond.
                    far = at + NEARLY
                    perches[at + 1 : far + 1] = True
            at = far
        return added

    def _play_edge(self, voice: Voice, player: Player, rng: np.random.Generator) -> int:
        open_slices, last, before = np.flatnonzero(self.free[:, 0 if voice is GROUND else -1]), SILENCE, SILENCE
        drawn, count = np.zeros_like(self.lines), 0
        at, end = (int(open_slices[0]), int(open_slices[-1]) + 1) if len(open_slices) else (0, 0)
        if at:
            last = before = np.array([0, 0, 2, depths(self.lines[at - 1])[EDGES.index(voice)]])
        while at < end:
            bar = self.bars[at // SCREEN]
            repertoire = player.repertoires[bar.style]
            which = repertoire.draw(EDGE_TRIES, rng)
            rows = np.column_stack([np.full((EDGE_TRIES, 2), at), repertoire.sizes[which]])
            odds = player.odds(edge_heard(self.lines, rows, last, before), self.manner.sureness)
            if voice is GROUND:
                boldness = DANGER / 2 * (bar.challenge - 0.5) if at >= RUN_UP else -NEVER
                odds += boldness * repertoire.perilous[which]
            steps = np.minimum(abs(rows[:, 3] - last[3]), 3) * (rows[:, 3] * last[3] > 0)
            best = int(np.argmax(odds + self.manner.relief * (steps - rows[:, 2] / 2) + rng.gumbel(size=EDGE_TRIES)))
            edge_note(voice, at, figure := repertoire.figures[which[best]]).sound(drawn)
            at, last, before, count = at + figure.duration, rows[best], last, count + 1
        np.copyto(self.lines, drawn, where=self.free & (drawn != tiles.AIR))
        return count

    def _play_notes(self, voice: Voice, player: Player, rng: np.random.Generator) -> int:
        scaffold, last, count = Scaffold(self.lines, self.upward, voice, self.free), SILENCE, 0
        tempo = self.manner.tempo - RESTRAINT * (voice is LEDGES and self.upward and self.manner.bridged)
        for number, bar in enumerate(self.bars):
            if not (repertoire := player.repertoires.get(bar.style)):
                continue
            slices = range(number * SCREEN, min((number + 1) * SCREEN, len(self.lines)))
            rows, which = repertoire.everywhere(slices, TRIES, rng)
            # Luck is drawn for every cell, so that a change in one place leaves the others as they were.
            needed = -rng.gumbel(size=len(rows)) - np.log(repertoire.rate / TRIES) - tempo
            needed -= DANGER * (bar.challenge - 0.5) * repertoire.perilous[which]
            roomy = scaffold.has_room(rows)
            rows, which, needed = rows[roomy], which[roomy], needed[roomy]
            heard, at = scaffold.heard(rows), 0
            while at < len(rows):
                likings = self._likings(player, heard[:, at:], rows[at:], last)
                offers = at + np.flatnonzero(likings > needed[at:])
                at = next((each for each in offers.tolist() if self._is_clear(voice, rows[each])), len(rows))
                if at < len(rows):
                    _note(rows[at], repertoire, which[at]).sound(self.lines)
                    last, count, at = rows[at], count + 1, at + 1
        return count

    def _bridges(self, at: int, rng: np.random.Generator) -> Iterator[Note]:
        """Notes near this slice, in an order drawn by their odds. One voice has its say before the next."""
        near, style = slice(first := max(at - SCREEN // 2, 0), at + BRIDGE_LOOK), self.bars[at // SCREEN].style
        for voice in (LEDGES, PLATFORMS) if self.upward else (PLATFORMS, FERRIES, LEDGES):
            if (player := self.section.get(voice.name)) and (repertoire := player.repertoires.get(style)):
                scaffold = Scaffold(self.lines[near], self.upward, voice, self.free[near])
                slices = range(at + 1 - first, min(at + NEARLY, len(self.lines)) - first)
                rows, which = repertoire.everywhere(slices, 2 * TRIES, rng)
                rows, which = rows[roomy := scaffold.has_room(rows)], which[roomy]
                odds = self._likings(player, scaffold.heard(rows), rows, SILENCE) + rng.gumbel(size=len(rows))
                for best in np.argsort(-odds)[:BRIDGE_TRIES]:
                    yield _note(rows[best] + (first, 0, 0, 0), repertoire, which[best])

    def _likings(self, player: Player, heard: Floats, rows: Numbers, last: Numbers) -> Floats:
        return player.odds(np.concatenate([heard, echo(rows, last)]), self.manner.sureness)

    def _is_clear(self, voice: Voice, row: Numbers) -> bool:
        onset, pitch, duration, thickness = row.tolist()
        return bool((self.lines[onset : onset + duration, pitch : pitch + thickness] == voice.into).all())

    def _carry(self, perches: Flags, near: slice) -> int:
        """Marks the perches that can be reached in these slices, and gives the last slice that has one."""
        perches[near] = reached_in(self.lines[near], self.upward, perches[near])
        return int(np.flatnonzero(perches.any(axis=1)).max(initial=0))


def _note(row: Numbers, repertoire: Repertoire, number: int) -> Note:
    return Note(int(row[0]), int(row[1]), repertoire.figures[number])
