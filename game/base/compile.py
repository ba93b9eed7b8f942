"""Numba decorators, with a disk cache that cannot go stale.

Numba notices edits only to a kernel's own file. Here the cache folder is named by a hash of that file and of every
game module that it imports, however indirectly, so the game and the prover can never run different physics.
"""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core.caching import FunctionCache

from game.base.paths import PACKAGE, cache

# Without reference counts an array is as cheap to pass as a pointer. The price: compiled code cannot allocate.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
IMPORT = re.compile(r"^(?:lazy )?from (game[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and writes its results into arrays it is given."""
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache() / "kernels" / _fingerprint(function.__module__))
    try:
        compiled._cache = _MendingCache(function)
    finally:
        numba.config.CACHE_DIR = theirs
    return cast(Function, compiled)


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only other compiled code calls, which is quicker to build than a kernel."""
    return cast(Function, numba.extending.register_jitable(forceinline=True, **OPTIONS)(function))


class _MendingCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # The public method first readies the whole compiler, which takes 0.4 s and which loading does not need.
            return self._load_overload(signature, context)
        except Exception:  # A damaged entry can fail in any way; compiling again replaces it.
            self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with contextlib.suppress(OSError):  # A full disk only costs the next start its speed.
            super().save_overload(signature, result)


@functools.cache
def _source(module: str) -> str:
    path = PACKAGE.parent.joinpath(*module.split(".")).with_suffix(".py")
    return path.read_text(encoding="utf-8") if path.is_file() else ""


@functools.cache
def _fingerprint(module: str) -> str:
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            for package, names in IMPORT.findall(_source(name)):
                waiting += [package, *(f"{package}.{part}" for part in re.findall(r"\w+", names))]
    sources = "".join(_source(name) for name in sorted(found))
    return hashlib.sha256(sources.encode()).hexdigest()[:16]
