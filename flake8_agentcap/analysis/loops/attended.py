"""Loops that wait for input before they ask a model. They are common, and following all their calls is slow."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.analysis import paths
from flake8_agentcap.analysis.asks import ask_at
from flake8_agentcap.analysis.human_input import surely_waits
from flake8_agentcap.analysis.paths import Facts
from flake8_agentcap.semantic.inference.context import Frame


def waits_before_asking(loop: ir.Loop, nodes: Sequence[ir.Node], frame: Frame) -> bool:
    """Whether no path through a lap comes to a model call before it has waited."""
    if not any(isinstance(node, ir.Call) and surely_waits(node) for node in nodes):
        return False
    walker = _UpToInput(frame)
    walker.run(loop, {paths.START})
    return not walker.has_asked


class _UpToInput(paths.Walker):
    def __init__(self, frame: Frame) -> None:
        super().__init__(())
        self._frame = frame
        self.has_asked = False

    def on_step(self, node: ir.Node, facts: Facts) -> Facts | None:
        if not isinstance(node, ir.Call):
            return facts
        self.has_asked = self.has_asked or ask_at(self._frame.context.program, node) is not None
        return None if self.has_asked or surely_waits(node) else facts

    def on_catch(self, handler: ir.Handler, raiser: ir.Node, facts: Facts) -> Facts | None:
        """As in a whole lap, a call that fails before the model is asked is no way round."""
        return facts if isinstance(raiser, ir.Raise) else None
