"""Set up a virtual environment with pinned libraries, then play or test in it. Needs only Python 3.15 or later.

python bootstrap.py play [OPTIONS]    start the game
python bootstrap.py test [OPTIONS]    run the tests
python bootstrap.py COMMAND ...       any other Underbloom command
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(name: str) -> None:
    """Install one of the pinned lists, unless it is installed already."""
    pins, installed = ROOT / "requirements" / name, VENV / f"installed-{name}"
    if not installed.exists() or installed.read_bytes() != pins.read_bytes():
        print(f"Installing {name} into {VENV.name} ...", file=sys.stderr)
        command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(pins)]
        if subprocess.run(command, stdout=sys.stderr).returncode:
            sys.exit("The libraries could not be installed; pip's message is above.")
        installed.write_bytes(pins.read_bytes())


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 15):  # noqa: UP036 (this file is what an older Python would run)
        sys.exit("Underbloom needs Python 3.15 or later.")
    if not (VENV / f"made-by-{sys.implementation.cache_tag}").exists():
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        (VENV / f"made-by-{sys.implementation.cache_tag}").touch()
    install("play.txt")
    if arguments[:1] == ["test"]:
        install("test.txt")
        return subprocess.run([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode
    return subprocess.run([str(PYTHON), str(ROOT / "main.py"), *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
