"""Regular expressions that are compiled at their first use.

Some take longer to compile than a short text takes to check, and most texts never need them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, cast


def lazily[Pattern](compiler: Callable[..., Pattern], source: str, flags: int = 0) -> Pattern:
    """`compiler` is `re.compile` or `regex.compile`."""
    return cast(Pattern, _Lazy(partial(compiler, source, flags)))


class _Lazy:
    def __init__(self, compiled: partial[Any]) -> None:
        self._compiled = compiled  # both libraries cache what they compile

    def __getattr__(self, name: str) -> Any:
        if name == "pattern":
            return self._compiled.args[0]
        value = vars(self)[name] = getattr(self._compiled(), name)
        return value
