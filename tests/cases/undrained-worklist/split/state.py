import operator
from typing import Annotated, TypedDict


def merge(old, new):
    return (old or []) + (new or [])


class CleanupState(TypedDict):
    ids: Annotated[list[str], merge]  # expect: AGC102
    log: Annotated[list[str], operator.add]
