import itertools
import json
import threading
import time
import wave

import numpy as np
import pygame
import pytest

from game.cli import run
from game.flowers.features import looks
from game.flowers.genome import PETALS
from game.flowers.music.arranging import Passage, hummed, perform
from game.flowers.music.book import book
from game.flowers.music.harmony import Key, in_chord, parallels, voice
from game.flowers.music.phrases import verse
from game.flowers.music.sounding import RATE, blocks, sound
from game.flowers.palette import WHEEL
from game.flowers.pressing import to_png
from game.flowers.song import RUIN, compose, song_of
from game.flowers.species import chart
from game.ui import music
from game.ui.audio import Audio, recipes

KEYS = [Key(book().keys[hue][0], book().modes[book().keys[hue][1]]) for hue in WHEEL]
FLOWERS = [species.specimen for species in chart().species]


def recorded(passages, manner, tempo, count=None):
    return np.concatenate(list(itertools.islice(blocks(passages, manner, tempo), count))).astype(int)


def test_neighbouring_hues_share_all_but_one_note_and_every_key_suits_the_effects():
    scales = [{key.pitch(step) % 12 for step in range(7)} for key in KEYS]
    assert len(set(KEYS)) == len(WHEEL)
    assert all(len(scale & scales[hue - 1]) >= 6 for hue, scale in enumerate(scales))
    for name in ("pollen", "seed", "won", "bloom", "discovery", "gift", "milestone", "ending"):
        recipe = recipes()[name]
        assert {(69 + note + shift) % 12 for note in recipe.notes for shift in recipe.shifts} <= set.intersection(
            *scales
        )


def test_no_chord_is_diminished_and_no_voices_move_in_parallel():
    for key in KEYS:
        mode, voicing = key.mode, voice(key, 0)
        for root in itertools.chain(mode.opening, mode.shadow, *mode.pauses, *mode.closes, *mode.bridges):
            assert key.pitch(root + 4) - key.pitch(root) == 7
            assert not parallels(voicing, voicing := voice(key, root, voicing))
    assert parallels((48, 55), (50, 57)) == 1


def test_every_figure_fills_its_bar():
    for bars in book().figures.values():
        assert [len(bar) for bar in bars] == [2 * metre.beats for metre in book().metres]


@pytest.mark.parametrize("outline", [np.ones(12), np.linspace(1, 0, 12), RUIN.outline])
def test_a_motif_has_a_note_for_each_petal_and_fills_two_bars(outline):
    for petals in range(PETALS[0], PETALS[1] + 1):
        song = compose(RUIN._replace(petals=petals, outline=outline, hue=petals / 11 % 1, tone=petals % 2))
        assert len(song.motif) == petals and sum(note.beats for note in song.motif) == 2 * song.metre.beats
        assert all(note.pitch >= 0 and note.pitch % 12 in song.key.mode.scale and note.beats for note in song.motif)
        assert song.grace not in [tone.onset for tone in song.tune]


def test_each_trait_can_be_heard():
    yellow, violet = (compose(RUIN._replace(hue=hue)) for hue in (0.25, 0.75))
    assert yellow.motif[0].pitch < yellow.motif[-1].pitch and violet.motif[0].pitch > violet.motif[-1].pitch
    assert "shining" in yellow.words and "dusky" in violet.words
    blunt, spiky = (compose(RUIN._replace(outline=1 - np.linspace(0, 1, 12) ** power)) for power in (6, 1))
    assert blunt.tempo < spiky.tempo and blunt.legato > spiky.legato
    layered = [next(hummed(compose(RUIN._replace(layers=layers)))).strokes for layers in (1, 2, 3, 4)]
    assert all(len(fewer) < len(more) for fewer, more in itertools.pairwise(layered))


def test_a_change_too_small_to_see_seldom_changes_the_motif():
    seen = [looks(flower) for flower in FLOWERS[::2]]
    same = [compose(one).motif == compose(one._replace(hue=one.hue + 0.002)).motif for one in seen]
    assert np.mean(same) > 0.85


def test_verses_state_the_motif_agree_with_their_chords_and_come_home():
    for number, song in enumerate(map(song_of, FLOWERS[::3])):
        phrases = list(verse(song, number, 2))
        assert [tone.step for tone in phrases[0].melody[: len(song.tune)]] == [tone.step for tone in song.tune]
        for phrase in phrases:
            for tone, following in itertools.pairwise((*phrase.melody, None)):
                if not in_chord(tone.step, phrase.chords[int(tone.onset // song.metre.beats)]):
                    assert not song.metre.stresses(tone.onset) and abs(following.step - tone.step) == 1
            if phrase.role in ("question", "answer", "ornament"):
                assert (phrase.melody[-1].step % 7 == 0) == (phrase.role != "question")


def test_notes_are_in_tune_and_start_and_end_in_silence():
    for name, instrument in book().instruments.items():
        note = sound(instrument, 45, 0.5)
        assert note[0] == note[-1] == 0 and np.abs(note).max() > 0.3
        if name not in ("drum", "seedpod"):
            assert np.abs(np.fft.rfft(note, RATE)).argmax() == 110


@pytest.mark.parametrize("place", book().places)
def test_music_is_audible_and_quieter_than_the_effects(place):
    song, manner = song_of(FLOWERS[12]), book().places[place]
    heard = recorded(perform(song, manner), manner, song.tempo, 4)
    assert 150 < heard.std() < 1000 and np.abs(heard).max() < 0.2 * 32767


def test_where_blocks_join_makes_no_difference_to_the_sound():
    song, manner = song_of(None), book().places["tomb"]
    passage = next(hummed(song))
    # At this tempo a beat is a second.
    early, late = (recorded([Passage(passage.phrase, wait, []), passage], manner, 60 / manner.pace) for wait in (0, 1))
    length = min(len(early), len(late) - RATE)
    assert np.abs(early[:length] - late[RATE : RATE + length]).max() <= 2 and np.abs(early[-100:]).max() <= 2


def eventually(holds):
    deadline = time.monotonic() + 10
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def levels():
    channels = map(pygame.Channel, range(music.CHANNELS))
    return sorted(round(channel.get_volume(), 1) for channel in channels if channel.get_busy())


def test_music_plays_without_frames_ducks_for_a_hum_obeys_the_volume_and_ends_with_pygame(monkeypatch):
    for name in ("SETTLING", "CROSS_FADE", "CUT"):
        monkeypatch.setattr(music, name, 0.03)
    begun, on_quit = [], []
    monkeypatch.setattr(music, "perform", lambda *what: begun.append(what) or perform(*what))
    monkeypatch.setattr(pygame, "register_quit", on_quit.append)
    pygame.mixer.quit()
    audio, before = Audio(), set(threading.enumerate())
    audio.open()
    audio.play_on("garden", None)
    eventually(lambda: levels() == [1] and pygame.Channel(0).get_queue())
    audio.play_on("tomb", FLOWERS[0])
    eventually(lambda: len(begun) == 2 and levels() == [1])
    assert begun == [(song_of(None), book().places["garden"], 0), (song_of(FLOWERS[0]), book().places["tomb"], 1)]
    for flower in FLOWERS[:20]:
        audio.hum(flower)
        time.sleep(0.005)
    eventually(lambda: levels() == [0.1, 1])
    audio.music_volume = 0.5
    eventually(lambda: levels() == [0.1, 0.5])
    audio.music_volume = 0
    eventually(lambda: levels() == [])
    audio.play("ending")
    audio.sound_volume = 0.25
    assert pygame.Channel(music.CHANNELS).get_sound().get_volume() == 0.25
    on_quit.pop()()
    pygame.mixer.quit()
    assert set(threading.enumerate()) <= before


def test_with_no_audio_device_no_thread_starts(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    pygame.mixer.quit()
    audio, before = Audio(), set(threading.enumerate())
    audio.open()
    audio.play_on("garden", FLOWERS[0])
    audio.hum(FLOWERS[0])
    assert set(threading.enumerate()) <= before


def test_the_song_command_writes_a_wav_and_refuses_bad_input(tmp_path, capsys):
    flower, out = tmp_path / "røse.png", tmp_path / "songs" / "rose.wav"
    flower.write_bytes(to_png(FLOWERS[3], 16, {}))
    command = ["song", str(flower), "--place", "heart", "--seconds", "2.5", "--out", str(out)]
    assert run([*command, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["words"] == song_of(FLOWERS[3]).words
    with wave.open(str(out)) as wav:
        samples = np.frombuffer(wav.readframes(10 * RATE), np.int16)
    assert len(samples) == 5 * RATE and samples.std() > 1000 and samples[-1] == 0
    assert "røse.png, place heart".encode() in (written := out.read_bytes())
    assert run(command) == 2
    for wrong in (["--place", "moon"], ["--seconds", "nan"], ["--seconds", "601"], ["--out", str(flower)]):
        assert run([*command, "--force", *wrong]) == 2
    assert capsys.readouterr().err.count("\n") == 5 and out.read_bytes() == written
