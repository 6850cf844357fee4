"""`data_files.toml`: which functions load which format."""

import os
from functools import cache
from typing import Literal, NamedTuple

from flake8_agentcap.catalog.patterns import Table
from flake8_agentcap.catalog.triggers import FOLDER, read_toml


class Loader(NamedTuple):
    format: str
    calls: list[str]
    takes: Literal["content", "path", "receiver"] = "content"


class Factory(NamedTuple):
    calls: list[str]
    argument: str
    class_key: str
    module: str
    classes: list[str]


class Field(NamedTuple):
    decorators: list[str]
    name: str
    default: str


class DataFiles(NamedTuple):
    readers: list[str]
    imports: dict[str, str]
    loaders: Table[Loader]
    factories: Table[Factory]
    fields: dict[str, Field]


@cache
def data_files() -> DataFiles:
    document = read_toml(os.path.join(FOLDER, "data_files.toml"))
    return DataFiles(
        document["readers"],
        document["imports"],
        Table((row["calls"], Loader(**row)) for row in document["loader"]),
        Table((row["calls"], Factory(**row)) for row in document["factory"]),
        {row["name"]: Field(**row) for row in document["field"]},
    )
