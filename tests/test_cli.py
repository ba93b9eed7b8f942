import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import underbloom
from game.cli import run

ROOT = Path(__file__).parent.parent


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("easy.txt").write_text("@..>\n####\n")
    Path("walled.txt").write_text("#####\n@.#.>\n#####\n")
    Path("typo.txt").write_text("@.Z>\n####\n")
    Path("typo.replay").write_text("3 sprint\n")
    Path("utf16.txt").write_text("@..>\n####\n", encoding="utf-16")

    def call(line):
        status = run(line.split())
        out, err = capsys.readouterr()
        return status, [json.loads(row) for row in out.splitlines()] if "--json" in line else out, err

    return call


def test_generators_lists_every_dial(cli):
    status, rows, _ = cli("generators --json")
    promised = "tomb cvae ngram mdmc vault room lstm wfc mrf autoencoder nmf scaffold shapes"
    assert (status, sorted(row["name"] for row in rows)) == (0, sorted(promised.split()))
    dials, table = [dial for row in rows for dial in row["dials"] + (row["training"] or [])], cli("generators")[1]
    assert all("choices" in dial or dial["min"] <= dial["default"] <= dial["max"] for dial in dials)
    assert all(dial["name"] in table for dial in dials)


def test_generate_check_and_replay_agree(cli):
    status, rows, _ = cli("generate tomb --seed 7 --count 2 --set levers=3 --out a/b --json")
    assert (status, [row["seed"] for row in rows]) == (0, [7, 8])
    status, (checked,), _ = cli(f"check {rows[0]['file']} --replays r --json")
    assert (status, checked["solvable"], checked["dead_ends"], checked["metrics"]["levers"]) == (0, True, 0, 3)
    status, (played,), _ = cli(f"replay {checked['file']} {checked['replay']} --json")
    assert (status, played["won"], played["ticks"]) == (0, True, checked["ticks"])
    assert cli(f"replay {rows[1]['file']} {checked['replay']}")[0] == 1


def test_jobs_change_nothing_but_the_time(cli):
    assert cli("generate --count 3 --out one")[0] == cli("generate --count 3 --out two --jobs 2")[0] == 0
    assert [path.read_text() for path in sorted(Path("one").iterdir())] == [
        path.read_text() for path in sorted(Path("two").iterdir())
    ]


def test_overwriting_needs_force(cli):
    Path("tomb-0.txt").write_text("mine")
    assert cli("generate --out .")[0] == 2 and Path("tomb-0.txt").read_text() == "mine"
    assert cli("generate --out . --force")[0] == 0 and Path("tomb-0.txt").read_text() != "mine"


def test_a_batch_goes_on_past_failures_and_exits_with_the_worst(cli):
    status, rows, err = cli("check walled.txt typo.txt easy.txt --json")
    assert (status, [row["solvable"] for row in rows], err.count("\n")) == (2, [False, True], 1)
    assert cli("check easy.txt walled.txt")[0] == 1


def test_levels_that_share_a_name_get_a_replay_each(cli):
    assert len({row["replay"] for row in cli("check easy.txt easy.txt --replays r --json")[1]}) == 2


def test_dials_that_cannot_be_met_exit_1(cli):
    status, out, err = cli("generate --set levers=2 --set pulls=5")
    assert (status, out, err.count("\n")) == (1, "", 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check typo.txt", "typo.txt: line 1, column 3"),
        ("check missing.txt", "missing.txt: cannot be read"),
        ("check utf16.txt", "UTF-8"),
        ("check .", "cannot be read"),
        ("replay easy.txt typo.replay", "typo.replay: line 1"),
        ("play typo.txt", "typo.txt"),
        ("play easy.txt --seed 3", "already grown"),
        ("generate cave", "tomb"),
        ("generate --set levers", "DIAL=VALUE"),
        ("generate --set levers=many", "levers"),
        ("generate --count 0", "--count"),
        ("generate --out easy.txt", "cannot be written"),
        ("sweep tomb --vary colour", "colour"),
        ("flowers classify easy.txt", "easy.txt"),
        ("flowers breed easy.txt", "PNG"),
        ("screenshot attic", "title"),
        ("screenshot title --size big", "WIDTHxHEIGHT"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(cli, line, cause):
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_flowers_are_sampled_bred_and_classified(cli):
    _, wild, _ = cli("flowers sample --seed 4 --count 2 --json")
    assert underbloom.load_flower(wild[0]["file"]) == underbloom.sample_flower(4)
    _, bred, _ = cli(f"flowers breed {wild[0]['file']} {wild[1]['file']} --count 3 --hold petals --json")
    assert {underbloom.load_flower(row["file"]).petals for row in bred} == {underbloom.sample_flower(4).petals}
    assert cli(f"flowers classify {' '.join(row['file'] for row in bred)} --json")[1] == bred
    assert cli(f"flowers breed {wild[0]['file']} --wildness 7")[0] == 2


def test_sweep_writes_a_row_for_each_stop_and_seed(cli):
    assert cli("sweep tomb --vary rule --count 2 --set width=40 --out s.csv")[0] == 0
    rows = list(csv.DictReader(Path("s.csv").read_text().splitlines()))
    assert [row["rule"] for row in rows] == ["shelves"] * 2 + ["caverns"] * 2 + ["chimneys"] * 2
    assert all(row["measured_width"] == "40" and int(row["measured_pulls"]) >= 3 for row in rows)


def test_simulate_and_screenshot_leave_the_save_alone(cli, home):
    status, rows, _ = cli("simulate --player expert --descents 2 --json")
    assert status == 0 and all(row["won"] and row["seconds"] > 0 and row["species"] > 0 for row in rows)
    assert cli("screenshot herbarium --size 800x600 --out h.png")[0] == 0
    assert Image.open("h.png").size == (800, 600)
    assert not home.exists()


def test_help_imports_nothing_heavy():
    probe = "import sys; from game.cli import run; run(['--help']); print({'numpy', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT, text=True).endswith("set()\n")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/cvae.md", "docs/trials.md"])
def test_the_documented_python_runs(page, cli):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


def test_the_manual_lists_every_dial_with_its_default(cli):
    manual = (ROOT / "docs/tombs.md").read_text(encoding="utf-8")
    for dial in cli("generators --json")[1][0]["dials"]:
        default = dial["default"] if "choices" in dial else f"{dial['default']:g}"
        assert f"| `{dial['name']}` | {dial['label']} | {default} |" in manual


def test_the_manual_lists_every_dial_of_the_wilds_and_vaults(cli):
    pages = (
        "wilds",
        "cvae",
        "vaults",
        "vault-layouts",
        "vault-rooms",
        *(f"generators/{each.stem}" for each in ROOT.glob("docs/generators/*.md")),
    )
    manual = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in pages)
    for row in cli("generators --json")[1][1:]:
        assert all(f"`{dial['name']}`" in manual for dial in row["dials"] + (row["training"] or []))
