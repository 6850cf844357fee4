"""The ways from a call to the handlers around it, and whose doing each is."""

from __future__ import annotations

from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import summaries, syntax
from flake8_agentcap.semantic.control_flow.emitter import Emitter, catches_all, caught_names
from flake8_agentcap.semantic.control_flow.graph import Kind, Node
from flake8_agentcap.semantic.control_flow.terms import Computed, Constant, Operation, Origin, Term, parts
from flake8_agentcap.semantic.summaries import Effect, Summary

# Notes on nodes.
FAILS, TRANSPORT = "what it is given makes it fail", "a request fails in transport"
SKIPPED = "`?.` may skip its guard"
_UNSEEN = "an error may take it round without its count"
_GAVE_UP = "it goes on when its wait for input fails"
_INTERRUPTS = frozenset({"KeyboardInterrupt", "CancelledError", "EOFError", "SystemExit", "GeneratorExit"})


def may_fail(
    builder: Emitter, call: ir.Call, is_run: bool | None, role: str | None, summary: Summary, given: tuple[Term, ...]
) -> None:
    """`is_run` is None for a call that asks no model."""
    if is_run is None and role in ("pure", "clock", "exits"):
        return
    rejects = role == "parses" or not summary.isdisjoint((summaries.THROWS, Effect("parses")))
    for depth, handler, label in list(builder.catchers()):
        names, is_general = caught_names(handler), catches_all(handler)
        leave = partial(builder.leave, depth, label)
        if not is_general and _INTERRUPTS.issuperset(names):
            continue
        if not is_general and all(name in _INTERRUPTS or name_suggests("transport_error", name) for name in names):
            is_a_tools = is_run is None and (role == "own" or Effect("own") in summary)
            failed = Node(Kind.MARK, term=Computed(Origin.PURE, given[1:] if is_a_tools else ()), note=TRANSPORT)
            _by_way_of(builder, failed, leave) if role != "parses" else None
        elif is_run or (is_run is not None and not is_general):
            _by_way_of(builder, Node(), leave)
        elif rejects and is_run is None:
            failed, passed = Node(), Node()
            builder.goto(
                Node(Kind.TEST, builder.bound(call), Computed(Origin.PURE, given), note=FAILS, next=[failed, passed])
            )
            builder.end = failed
            leave()
            builder.end = passed
        else:
            _by_way_of(builder, Node(Kind.DOUBT, note=_UNSEEN), leave)
        if is_general:
            break


def may_give_up(builder: Emitter) -> None:
    """A wait that fails has brought no input, as `queue.get(timeout=1)` has not when it raises `Empty`."""
    for depth, handler, label in list(builder.catchers()):
        names = caught_names(handler)
        if catches_all(handler) or any(name_suggests("nothing_came", name) for name in names):
            is_usual = any(name.endswith("Empty") for name in names)
            _by_way_of(
                builder, Node() if is_usual else Node(Kind.DOUBT, note=_GAVE_UP), partial(builder.leave, depth, label)
            )
            return


def throw(builder: Emitter, *kinds: str) -> None:
    """An error of one of those classes."""
    catching = (
        (depth, label)
        for depth, handler, label in builder.catchers()
        if catches_all(handler) or not set(kinds).isdisjoint(caught_names(handler))
    )
    builder.leave(*next(catching, (-1, builder.exit)))


def exit_by(builder: Emitter, call: ir.Call) -> None:
    """Python's `exit` raises `SystemExit`, which a handler can catch. Any other ends the process at once."""
    if builder.frame.scope.module.language != "python" or syntax.last_name(call.callee) not in ("exit", "quit"):
        return builder.goto(builder.exit)
    catching = (
        (depth, label)
        for depth, handler, label in builder.catchers()
        if not handler.types or not {"BaseException", "SystemExit"}.isdisjoint(caught_names(handler))
    )
    return builder.leave(*next(catching, (-1, builder.exit)))


def is_label(node: Node) -> bool:
    return node.note in (TRANSPORT, SKIPPED, _UNSEEN, _GAVE_UP)


def _by_way_of(builder: Emitter, failed: Node, leave: partial[None]) -> None:
    """The node starts the way on which the call fails."""
    if builder.end is not None:
        builder.goto(Node(Kind.CHOICE, next=[failed, passed := Node()]))
        builder.end = failed
        leave()
        builder.end = passed


def is_of_a_failure(test: Term) -> bool:
    """As `result == "ERROR"` is. To leave on that is to leave on an error, and not at someone's wish."""
    is_an_equality = isinstance(test, Operation) and test.operator in ("==", "!=")
    texts = (part.value for part in parts(test) if is_an_equality and isinstance(part, Constant))
    return any(isinstance(text, str) and text.lower() == "error" for text in texts)


def shows_failed_request(test: ir.Node) -> bool | None:
    """The outcome with which a test of an HTTP status, or of why the reply ended, says that the request failed."""
    subject = test.children()[0] if isinstance(test, ir.Operation) and test.operands else test
    is_of_an_error = isinstance(test, ir.Operation) and test.operands[1:] and syntax.word(test.operands[1]) == "error"
    if is_of_an_error and isinstance(test, ir.Operation) and name_suggests("finish_reason", syntax.last_name(subject)):
        return test.operator == "=="
    if not isinstance(subject, ir.Member) or not name_suggests("http_status", subject.name or ""):
        return None
    if not isinstance(test, ir.Operation):
        return "error" in syntax.last_name(subject) if "status" not in syntax.last_name(subject) else None
    codes = [part.value for part in ir.walk(test) if isinstance(part, ir.Literal) and type(part.value) is int]
    if not codes or codes[0] < 200:
        return None
    if test.operator in syntax.ORDERINGS:
        return test.operator[0] == ">"
    return (test.operator in ("==", "in")) == (codes[0] >= 300)
