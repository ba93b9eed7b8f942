import contextlib
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.base.errors import BadInput
from game.campaign.descents import Expedition
from game.campaign.garden import Garden, new_record
from game.campaign.saves import SaveFile, encode
from game.flowers.species import chart

FIXTURE = Path(__file__).parent / "fixtures" / "garden-v1.json"
SAVE_FOREVER = """
import itertools, sys
from pathlib import Path
from game.campaign.saves import SaveFile, encode
file = SaveFile(Path(sys.argv[1]))
record = file.load()
for turn in itertools.count():
    record.pollen += 1
    file.store(encode(record))
    if not turn:
        print(flush=True)
"""


def reopen(folder):
    with contextlib.closing(SaveFile(folder)) as file:
        return file.load(), file.notice


@pytest.fixture
def saved(home):
    home.mkdir()
    shutil.copy(FIXTURE, home / "garden.json")
    return home


def test_a_new_player_has_no_save(home):
    assert reopen(home) == (None, "")


def test_a_version_1_save_opens_whole(saved):
    record, notice = reopen(saved)
    assert (encode(record), notice, record.chart) == (FIXTURE.read_bytes(), "", chart().id)
    assert [chart().classify(plant.flower) for plant in record.plants] == [plant.species for plant in record.plants]
    assert (len(record.plants), len(record.litter.buds), Expedition(Garden(record)).world.seeds) == (2, 6, 3)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: data.replace(b'"planted":0', b'"planted":9'),
        lambda data: data.replace(b'"levers":2', b'"levers":77'),
        lambda data: data.replace(b"@", b"?"),
    ],
)
def test_a_damaged_save_is_set_aside_and_the_backup_opens(saved, damage):
    shutil.copy(FIXTURE, saved / "garden.backup.json")
    (saved / "garden.json").write_bytes(damaged := damage(FIXTURE.read_bytes()))
    record, notice = reopen(saved)
    assert encode(record) == FIXTURE.read_bytes() and "backup" in notice
    assert (saved / "garden.damaged-1").read_bytes() == damaged


def test_a_save_from_a_newer_game_is_refused_untouched(saved):
    (saved / "garden.json").write_text('{"version": 2}')
    with pytest.raises(BadInput, match="newer"):
        reopen(saved)
    assert (saved / "garden.json").read_text() == '{"version": 2}'


def test_a_second_copy_of_the_game_is_refused(home):
    with contextlib.closing(SaveFile(home)), pytest.raises(BadInput, match="another Underbloom"):
        SaveFile(home)


def test_a_full_disk_leaves_the_last_save(saved, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with contextlib.closing(SaveFile(saved)) as file, pytest.raises(OSError, match="No space"):
        file.store(encode(new_record(0)))
    assert (saved / "garden.json").read_bytes() == FIXTURE.read_bytes()
    assert not list(saved.glob(".*.tmp"))


def test_a_kill_at_any_moment_leaves_a_save_that_opens(saved):
    pollen = reopen(saved)[0].pollen
    for kill in range(10):
        command = [sys.executable, "-c", SAVE_FOREVER, str(saved)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=FIXTURE.parents[2]) as game:
            game.stdout.readline()
            time.sleep(0.0013 * kill)
            game.kill()
        record, notice = reopen(saved)
        assert record.pollen > pollen and not notice
        pollen = record.pollen
