"""The places that explain a judgement."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.runs.ignored_options import RETIRED
from flake8_agentcap.analysis.runs.judging import Judgement
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.project.versions import Pin
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import values
from flake8_agentcap.verdict import Related

_NOTES = {State.OFF: "the off value", State.HUGE: "the value", State.IGNORED: "the ignored value"}


def deciding_pin(judgement: Judgement) -> Pin | None:
    """The manifest's line that chose among a framework's defaults."""
    use, default = judgement.use, judgement.default
    if default is None or default.methods:
        return None
    has_changed = any(found.versions for cap in use.spec.caps for found in cap.default)
    return options.pin(use, default.package) if has_changed else None


def trail(judgement: Judgement) -> Iterator[Related]:
    use, cause = judgement.use, judgement.cause
    if use.origin is not None and use.run is not None:
        yield Related(use.origin.expr.place, "it is built here")
        yield Related(use.run.expr.place, "it is run here")
    option = cause.option or next(
        (option for cap in use.spec.caps for option in cap.option if option.role != "object"), None
    )
    if option is not None and len(option.keys) > 1:
        expr = values.origin(options.read(use, option.container))
        if expr is not None and (expr.frame.scope is not use.frame.scope or not _is_inline(judgement, expr)):
            yield Related(expr.place, "the options are built here")
    if cause.origin is not None and cause.state in _NOTES:
        yield Related(cause.origin.place, f"{_NOTES[cause.state]} is written here")
    for call, scope in use.frame.context.assumed.values():
        yield Related(scope.place(call), "it is reached through this call")
    depends_on_version = cause.note == RETIRED or (cause.cap is not None and bool(cause.cap.versions))
    if (pin := options.pin(use) if depends_on_version else deciding_pin(judgement)) is not None:
        yield Related(pin.place, f"this decides the version: {pin.text}")


def _is_inline(judgement: Judgement, expr: values.BoundExpr) -> bool:
    started = judgement.use.run or judgement.use.made
    return started is not None and syntax.is_within(expr.node, started.call)
