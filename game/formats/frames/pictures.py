"""A film's frames: a folder of pictures in the order of their names, or one picture that may be animated."""

import contextlib
import re
import struct
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from game.base.errors import BadInput
from game.formats.film_files import pictures_in

FORMS = "PNG", "JPEG", "GIF", "WEBP", "BMP"
MOST_FRAMES = 3000
MOST_PIXELS, SMALLEST, NARROWEST = 3840 * 2160, 48, 13


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    """Pillow decodes only when asked, so damage is reported for as long as the picture is open."""
    try:
        with Image.open(path, formats=FORMS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            yield picture
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(f"{path}: larger than the limit of {MOST_PIXELS:,} pixels (3840×2160)") from None
    except UnidentifiedImageError:
        raise BadInput(f"{path}: not a picture in {', '.join(FORMS)}") from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error) as error:
        cause = getattr(error, "strerror", None) or f"the picture is cut short or damaged: {error}"
        raise BadInput(f"{path}: cannot be read: {cause}") from None


class Film:
    def __init__(self, path: Path, sheet: Path) -> None:
        self.path = path
        self._files = sorted((each for each in pictures_in(path) if each.resolve() != sheet.resolve()), key=_in_order)
        if not self._files:
            raise BadInput(f"{path}: there are no frames here, besides the sheet")
        with opened(self._files[0]) as first:
            self.size = first.size
            self.count: int = len(self._files) if len(self._files) > 1 else getattr(first, "n_frames", 1)
        if self.count > MOST_FRAMES:
            raise BadInput(f"{path}: {self.count:,} frames, past the limit of {MOST_FRAMES:,}; five a second is plenty")
        if min(self.size) < max(SMALLEST, max(self.size) / NARROWEST):
            raise BadInput(f"{path}: a frame must be {SMALLEST} pixels a side or more, and at most {NARROWEST} to 1")

    def frames(self, every: int = 1) -> Iterator[Image.Image]:
        numbers = range(every // 2, self.count, every)
        if len(self._files) == 1:
            with opened(self._files[0]) as picture:
                for number in numbers:
                    picture.seek(number)
                    yield picture.convert("RGB")
            return
        for path in (self._files[number] for number in numbers):
            with opened(path) as picture:
                if picture.size != self.size:
                    sizes = ("{}×{}".format(*size) for size in (picture.size, self.size))
                    raise BadInput("{}: it is {}, and the first frame is {}".format(path, *sizes))
                yield picture.convert("RGB")


def _in_order(path: Path) -> list[int | str]:
    """Frame 9 comes before frame 10."""
    parts = re.split(r"(\d+)", path.name.lower())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
