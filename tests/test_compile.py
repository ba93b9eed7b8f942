import shutil
import subprocess
import sys
from pathlib import Path

BASE = Path(__file__).parent.parent / "game" / "base"
KERNEL = (
    "from game.base.compile import kernel\nfrom game.rules import SPEED\n\n@kernel\ndef speed():\n    return SPEED\n"
)


def test_the_cache_follows_other_files_and_mends_itself(tmp_path):
    shutil.copytree(BASE, tmp_path / "game" / "base", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "game" / "__init__.py").touch()
    (tmp_path / "game" / "runner.py").write_text(KERNEL)

    def speed(setting):
        (tmp_path / "game" / "rules.py").write_text(f"SPEED = {setting}\n")
        probe = "import game.base.paths as p; p.cache = p.Path.cwd; import game.runner as r; print(r.speed())"
        return int(subprocess.check_output([sys.executable, "-B", "-c", probe], cwd=tmp_path))

    assert (speed(1), speed(2)) == (1, 2)
    entries = list(tmp_path.glob("kernels/**/*.nb?"))
    assert entries
    for entry in entries:
        entry.write_bytes(b"damaged")
    assert speed(2) == 2
