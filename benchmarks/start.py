"""From starting Python to the title's first frame, with and without compiled kernels."""

import os
import subprocess
import sys
import tempfile
import time

from benchmarks.figures import show

UNTIL_TITLE = """
import os
from game.ui.scenes.title import Title
draw = Title.draw
Title.draw = lambda *arguments: (draw(*arguments), os._exit(0))
from game.cli import main
main()
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = {
            "UNDERBLOOM_HOME": folder,
            "XDG_CACHE_HOME": folder,
            "PYTHONPYCACHEPREFIX": folder,  # An installed game has its bytecode.
            "PYTHONDONTWRITEBYTECODE": "",
            **dict.fromkeys(("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"), "dummy"),
        }
        times = []
        for _ in range(6):
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", UNTIL_TITLE], env=os.environ | scratch, check=True)
            times.append(time.perf_counter() - began)
    show("first ever start (Linux), to a playable title", f"{times[0]:.1f} s", "20 s")
    show("later starts, median of 5", f"{sorted(times[1:])[2]:.2f} s", "1.5 s")


if __name__ == "__main__":
    main()
