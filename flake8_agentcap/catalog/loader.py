"""Reads a catalog file into the model, and names the first thing that is wrong with it."""

import dataclasses
import re
import types
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from flake8_agentcap.catalog import checks, model
from flake8_agentcap.catalog.triggers import read_toml
from flake8_agentcap.settings import SettingsError, suggestion

_KINDS = {str: "text", bool: "true or false", int: "a whole number"}
_VERSIONS = re.compile(r"(?:(?:[<>]=?|[=!]=)\d+(?:\.\d+)*(?:, ?(?!$)|$))*")
_type_hints = cache(get_type_hints)


def load(path: str) -> model.Framework:
    try:
        framework: model.Framework = _table(model.Framework, _with_shared_keys(read_toml(path)), "")
        checks.check_header(framework)
        for where, described in _described(framework):
            object.__setattr__(described, "framework", framework)
            checks.check(described, where)
    except ValueError as error:
        raise SettingsError(" ".join(f"{path}: {error}".splitlines())) from None
    return framework


def _with_shared_keys(document: dict[str, Any]) -> dict[str, Any]:
    """A table with `like = "x"` takes the keys of the table `[shared.x]` that it does not set itself."""
    shared = document.pop("shared", {})
    for kind, tables in document.items():
        for number, table in enumerate(tables if isinstance(tables, list) else (), 1):
            if isinstance(table, dict) and "like" in table:
                name = table.pop("like")
                keys = shared.get(name) if isinstance(shared, dict) and isinstance(name, str) else None
                if not isinstance(keys, dict):
                    raise ValueError(f"{kind} {number}: `like` names no table of `shared`")
                table.update(keys | table)
    return document


def _described(framework: model.Framework) -> Iterator[tuple[str, model.Described]]:
    for name, items in vars(framework).items():
        for number, item in enumerate(items if isinstance(items, tuple) else (), 1):
            if isinstance(item, model.Described):
                yield f"{name} {number}", item


def _table(kind: Any, given: object, where: str) -> Any:
    if not isinstance(given, dict):
        raise ValueError(f"{where} must be a table")
    fields = {field.name: field for field in dataclasses.fields(kind) if field.init}
    prefix = f"{where}: " if where else ""
    for key in given:
        if key not in fields:
            raise ValueError(f"{prefix}unknown key `{key}`; {suggestion(key, getattr(kind, 'PUBLIC', fields))}")
    for name, field in fields.items():
        if field.default is dataclasses.MISSING and name not in given:
            raise ValueError(f"{prefix}`{name}` is missing")
    if not _VERSIONS.fullmatch(str(given.get("versions", ""))):
        raise ValueError(f"{prefix}`versions` must look like `>=1.2,<2`")
    hints = _type_hints(kind)
    return kind(**{key: _value(hints[key], value, prefix + key) for key, value in given.items()})


def _value(kind: Any, given: object, where: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        if not isinstance(given, list):
            return (_value(parts[0], given, where),)
        return tuple(_value(parts[0], item, f"{where} {number}") for number, item in enumerate(given, 1))
    if origin in (Union, types.UnionType):
        return given if type(given) in parts else _value(parts[0], given, where)
    if origin is Literal:
        if given not in parts:
            raise ValueError(f"{where} cannot be {given!r}; {suggestion(str(given), filter(None, parts))}")
        return given
    if kind is model.Option:
        text = _value(str, given, where)
        try:
            return model.Option.parse(text)
        except ValueError as error:
            raise ValueError(f"{where}: {error}") from None
    if dataclasses.is_dataclass(kind):
        return _table(kind, given, where)
    if type(given) is not kind:
        raise ValueError(f"{where} must be {_KINDS[kind]}")
    return given
