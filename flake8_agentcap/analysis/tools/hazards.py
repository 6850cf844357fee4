"""A tool or a node with a dangerous power."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.tools.effects import Effect
from flake8_agentcap.analysis.tools.sinks import DELETES_ONE, WEAKEST_FIRST
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.verdict import Related


class Hazard(NamedTuple):
    node: ir.Node
    scope: Scope
    name: str
    effect: Effect  # with whatever guards it
    framework: str
    is_node: bool = False
    is_served: bool = False  # to other programs, whose business it is to ask
    function: Scope | None = None
    trail: tuple[Related, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.effect.guard == "none" and not self.is_served


def harms(found: Iterable[Effect]) -> list[Effect]:
    """The first of the least guarded effects, for each power that matters."""
    ranked = sorted((one for one in found if one.kind != DELETES_ONE), key=lambda one: WEAKEST_FIRST.index(one.guard))
    return list({effect.power: effect for effect in reversed(ranked)}.values())[::-1]
