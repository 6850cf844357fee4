"""What the byte filter can find worth a look in a file."""

import re
from typing import NamedTuple

_STATE_CLASS = re.compile(r"class \w*State\w*\b[^\0]{0,3000}?\b(?:[lL]ist|Sequence)\b")


class Leads(NamedTuple):
    """What is worth looking for in one file."""

    calls: frozenset[str] | None = frozenset()  # callees' last names; None for any, as an agent can be called itself
    loops: bool = False
    recursion: bool = False
    dispatch: bool = False
    state: bool = False

    @property
    def is_empty(self) -> bool:
        return self.calls is not None and not any(self)


EVERYTHING = Leads(None, loops=True, recursion=True, dispatch=True, state=True)


def declares_state(text: str) -> bool:
    return "Annotation.Root" in text or (
        "State" in text and ("new StateSchema" in text or _STATE_CLASS.search(text) is not None)
    )
