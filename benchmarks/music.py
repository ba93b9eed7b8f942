"""The music's figures. Run with `python -m benchmarks.music`. It needs no audio device."""

import itertools
import os
import tempfile
import time
from pathlib import Path

import numpy as np
import pygame

from benchmarks.figures import milliseconds, show
from game.base.seeds import stream
from game.flowers.breeding import breed
from game.flowers.music.arranging import Passage, perform
from game.flowers.music.book import Arrangement, book
from game.flowers.music.harmony import parallels, voice
from game.flowers.music.phrases import Phrase, verse
from game.flowers.music.sounding import BLOCK, RATE, blocks
from game.flowers.song import Song, song_of
from game.flowers.species import chart
from game.learning.som import NEIGHBOURING
from game.ui.audio import Audio, recipes, synthesize

DISTANT = 4


def line(song: Song) -> np.ndarray:
    """The motif's pitch at 120 even moments."""
    onsets = np.array([tone.onset for tone in song.tune]) / (2 * song.metre.beats)
    sounding = np.searchsorted(onsets, np.arange(120) / 120, side="right") - 1
    return np.array([song.key.pitch(tone.step) for tone in song.tune])[sounding]


def likeness() -> None:
    """By the motif's notes alone, whatever its transposition: the standard deviation of the interval between two."""
    rng, count = stream("benchmark", "music"), len(chart().species)
    flowers = [chart().seed_of(number, rng) for number in range(count) for _ in range(3)]
    lines = np.array([line(song_of(flower)) for flower in flowers])
    apart = (lines[:, None] - lines).std(axis=2)
    places = chart().map.grid.distances.repeat(3, axis=0).repeat(3, axis=1)
    near, far = (places > 0) & (places < NEIGHBOURING), places >= DISTANT
    wins = [np.mean(row[close][:, None] < row[distant]) for row, close, distant in zip(apart, near, far, strict=True)]
    children = [(line(song_of(breed(one, None, rng))) - line(song_of(one))).std() for one in flowers]
    figures = np.mean(children), apart[near].mean(), apart[far].mean()
    show("motifs apart: child, neighbour, distant species", "{:.1f}, {:.1f}, {:.1f} semitones".format(*figures))
    show("  the neighbour's is the nearer", f"{np.mean(wins):.0%}")
    songs = [song_of(species.specimen) for species in chart().species]
    show("different motifs among the 80 specimens", f"{len({song.motif for song in songs})}")


def craft(songs: list[Song]) -> None:
    steps, moves, closes = [], [], []
    for song, number in itertools.product(songs, range(len(book().forms))):
        voicing = voice(song.key, 0)
        for phrase in verse(song, number, 0):
            for root in phrase.chords:
                moves.append(parallels(voicing, voicing := voice(song.key, root, voicing)) > 0)
            steps += [abs(after.step - before.step) for before, after in itertools.pairwise(phrase.melody)]
            if phrase.role in ("answer", "ornament"):
                closes.append(steps[-1] == 1)
    show("chord changes with parallel fifths or octaves", f"{sum(moves)} of {len(moves):,}")
    shares = np.bincount(np.minimum(steps, 3)) / len(steps)
    show("melody: repeats, steps, thirds, wider leaps", ", ".join(f"{share:.0%}" for share in shares))
    show("closes that reach the tonic by step", f"{np.mean(closes):.0%}")
    garden, verses = book().places["garden"], 60
    heard = [[tuple(verse(song, number, garden.hush)) for number in range(verses)] for song in songs[::10]]
    minutes = [
        sum(len(phrase.chords) for each in its for phrase in each) * song.metre.beats / song.tempo
        for song, its in zip(songs[::10], heard, strict=True)
    ]
    different = min(len(set(its)) for its in heard)
    show(f"different verses of {verses}, at worst", f"{different}, in {min(minutes):.0f} to {max(minutes):.0f} minutes")


def clashes(songs: list[Song]) -> None:
    """Among all the pitched notes that are held just after a strong beat, in every place."""
    harsh = []
    for (number, song), manner in itertools.product(enumerate(songs), book().places.values()):
        for passage in itertools.islice(perform(song, manner, number), 6):
            pitched = [stroke for stroke in passage.strokes if stroke.instrument not in ("drum", "seedpod")]
            for beat in filter(song.metre.stresses, range(int(passage.beats))):
                held = {one.pitch for one in pitched if 0 <= beat + 0.05 - one.onset < one.beats}
                harsh.append(any((high - low) % 12 in (1, 6, 11) for high, low in itertools.combinations(held, 2)))
    show("strong beats with a semitone, tritone or major seventh", f"{sum(harsh)} of {len(harsh):,}")


def loudest(wave: np.ndarray) -> float:
    """Of any tenth of a second, in decibels below full scale."""
    tenths = np.resize(wave / 32768, (max(len(wave) * 10 // RATE, 1), wave[: RATE // 10].size))
    return float(10 * np.log10((tenths**2).mean(axis=1).max()))


def render(song: Song, manner: Arrangement, number: int, samples_late: int = 0) -> np.ndarray:
    """Half a minute."""
    wait = Passage(Phrase("hush", ()), samples_late / RATE * song.tempo * manner.pace / 60, [])
    played = blocks(itertools.chain([wait], perform(song, manner, number)), manner, song.tempo)
    return np.concatenate(list(itertools.islice(played, 20)))


def levels(songs: list[Song]) -> None:
    show("effects: loudest 0.1 s, median", f"{np.median([loudest(synthesize(r)) for r in recipes().values()]):.0f} dB")
    for place, manner in book().places.items():
        start = time.process_time()
        waves = [render(song, manner, number) for number, song in enumerate(songs)]
        cost = (time.process_time() - start) / (np.size(waves) / 2 / RATE)
        # Begun later, the same music has its joins elsewhere.
        joins = np.abs(render(songs[0], manner, 0, BLOCK // 2)[BLOCK // 2 :] - waves[0][: -BLOCK // 2]).max()
        figure = (
            f"{np.abs(waves).max() / 32768:.2f}, {20 * np.log10(np.std(waves) / 32768):.0f} dB, {joins}, {cost:.1%}"
        )
        show(f"{place}: peak, RMS, error at joins, CPU", figure)


def mixer() -> None:
    """What SDL really puts out while no frame comes, against the same music rendered beforehand."""
    flower, manner = chart().species[20].specimen, book().places["wilds"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=f"{folder}/out.raw")
        audio = Audio()
        audio.open()
        audio.play_on("wilds", flower)
        time.sleep(15)
        frames = milliseconds(lambda _: audio.play_on("wilds", flower), range(10_000))
        pygame.quit()
        heard = np.fromfile(Path(folder, "out.raw"), np.int16).reshape(-1, 2).astype(int)
    meant = render(song_of(flower), manner, 0)
    start = heard.tobytes().find(meant[BLOCK : BLOCK + 64].astype(int).tobytes()) // heard[0].nbytes
    heard = heard[start : -RATE // 10]
    wrong = (heard != meant[BLOCK : BLOCK + len(heard)]).sum()
    show("mixer's output: samples that differ from the rendering", f"{wrong} over {len(heard) // BLOCK} joins")
    show("play_on, median", f"{1000 * np.median(frames):.1f} µs")


def main() -> None:
    songs = [song_of(species.specimen) for species in chart().species]
    likeness()
    craft(songs)
    clashes(songs)
    levels(songs[::9])
    mixer()


if __name__ == "__main__":
    main()
