"""Where frameworks usually take an agent's name and its model."""

import os
from functools import cache

from flake8_agentcap.catalog import triggers
from flake8_agentcap.catalog.model import Option


@cache
def usual() -> dict[str, list[str]]:
    return triggers.read_toml(os.path.join(triggers.FOLDER, "identity.toml"))


@cache
def usual_options(kind: str) -> tuple[Option, ...]:
    return tuple(map(Option.parse, usual()[kind]))
