"""Reports as plain JSON data. Decoding can build nothing but the models of `verdict`."""

from enum import Enum
from typing import Any

from flake8_agentcap import verdict

_MODELS: dict[str, Any] = {
    name: kind for name, kind in vars(verdict).items() if getattr(kind, "__module__", "") == verdict.__name__
}


def encode(value: object) -> object:
    """A model, tuple or set becomes a list that starts with the name of its type."""
    if isinstance(value, Enum):
        return [type(value).__name__, value.value]
    if isinstance(value, tuple | frozenset):
        return [type(value).__name__, *map(encode, value)]
    if value is None or isinstance(value, str | int | float):
        return value
    raise TypeError(f"a report holds a {type(value).__name__}")


def decode(data: object) -> Any:
    if not isinstance(data, list):
        return data
    kind, *items = data
    values = [decode(item) if isinstance(item, list) else item for item in items]
    if kind == "tuple":
        return tuple(values)
    return frozenset(values) if kind == "frozenset" else _MODELS[kind](*values)
