"""A cached property without a lock.

In Python 3.11 `functools.cached_property` has one lock for all instances, so a frame could wait on a worker
that is busy with a different level.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class lazy(Generic[Value]):
    def __init__(self, work_out: Callable[[Any], Value]) -> None:
        self._work_out, self.__doc__ = work_out, work_out.__doc__

    def __get__(self, instance: Any, _owner: type | None = None) -> Value:
        if instance is None:  # Looked up on the class, as help() does.
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._work_out.__name__] = self._work_out(instance)
        return value
