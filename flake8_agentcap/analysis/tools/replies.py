"""Where a model's reply, and whatever a function is given, goes within that function."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools import carriers
from flake8_agentcap.analysis.tools.effects import inputs_of
from flake8_agentcap.analysis.tools.results import drops_its_input
from flake8_agentcap.analysis.tools.taint import CLEAN, REPLY, TOOL_CALL, Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.inference import arguments
from flake8_agentcap.semantic.program import Program
from flake8_agentcap.semantic.scopes import Scope


class Replies:
    def __init__(self, program: Program) -> None:
        self._program, self._asking = program, model_calls(program)
        self._taints: dict[Scope, Taint] = {}
        self._kept: dict[Scope, list[str]] = {}

    def taint_in(self, scope: Scope) -> Taint:
        """Its sources are the replies, the parameters of the function and those around it, and fields that hold one."""
        if scope not in self._taints:
            around = enclosing(scope)
            seeds = {name: found for one in around for name, found in inputs_of(one.function).items()}
            seeds = seeds or carriers.fields_of(around[-1])
            for field in (field for method in self._asking_methods(around[-1]) for field in self._kept_by(method)):
                if field.startswith(f"{around[-1].function.receiver}."):
                    seeds.setdefault(field, frozenset({field}))
            left = [kept for one in around for kept in self._left_in(one)]
            for variable, field in left:
                key = f"{variable}.{field}" if field else variable
                seeds[key] = seeds.get(key, CLEAN) | {REPLY}
            born = partial(self._reply, getters={call for one in around for call in self._getters(one, left)})
            self._taints[scope] = Taint(
                around[-1], seeds, around[::-1], born, partial(drops_its_input, self._program, around)
            )
        return self._taints[scope]

    def _asking_methods(self, method: Scope) -> Iterator[Scope]:
        """The other methods of its class that get a reply."""
        inner = method.outer.index.inner.values() if method.outer and method.owner else ()
        return (
            one for one in inner if one.owner is method.owner and one is not method and one in self._asking.functions
        )

    def _kept_by(self, function: Scope) -> list[str]:
        """Where it leaves a reply for its caller: in a field of its receiver, or in an argument or a field of one."""
        if function not in self._kept:
            names = {function.function.receiver, *(parameter.name for parameter in function.function.parameters)}
            held = Taint(function, {}, [function], self._reply).holding(REPLY)
            rebound = {
                name
                for name, events in function.index.events.items()
                if "." not in name and any(e.rebinds for e in events)
            }
            self._kept[function] = [one for one in held if one.partition(".")[0] in names - rebound]
        return self._kept[function]

    def _left_in(self, scope: Scope) -> Iterator[tuple[str, str]]:
        """The variables, each with a field or none, in which the function's helpers leave a reply."""
        for call in (call for call in scope.index.calls if call in self._asking.calls):
            for helper in roles.calls_in(self._program.view_of(scope), scope)[call].functions:
                given = {arguments.parameter_for(item, call, helper.function): item.value for item in call.items}
                given |= {helper.function.receiver: call.callee.owner} if isinstance(call.callee, ir.Member) else {}
                for name, _, field in (kept.partition(".") for kept in self._kept_by(helper)):
                    if name in given and (variable := syntax.dotted(given[name])):
                        yield variable, field

    def _getters(self, scope: Scope, left: list[tuple[str, str]]) -> Iterator[ir.Call]:
        """The calls that fetch a reply from such a field, as `chat.last_message()` does."""
        for variable, field in left:
            for call in (one for one in scope.index.calls if syntax.dotted(one.callee).rpartition(".")[0] == variable):
                for method in roles.calls_in(self._program.view_of(scope), scope)[call].functions:
                    taint = Taint(method, {f"{method.function.receiver}.{field}": frozenset({REPLY})}, [method])
                    if any(taint.of(found.value) for found in method.index.returns if found.value):
                        yield call

    def _reply(self, node: ir.Node, getters: Collection[ir.Call] = ()) -> Sources:
        if node in getters:
            return frozenset({REPLY})
        if isinstance(node, ir.Call):
            asked = self._asking.calls.get(node)
            return frozenset({REPLY}) if asked is not None and not asked.is_remote else CLEAN
        owner = syntax.word(node.owner) if isinstance(node, ir.Member) else ""
        is_protocol = isinstance(node, ir.Member) and name_suggests("tool_call_field", f"{owner}.{node.name}")
        return frozenset({TOOL_CALL}) if is_protocol else CLEAN

    def reply_before(self, node: ir.Node, scope: Scope) -> int:
        """The place at which the function first asks the model, if that is before the node; else 0."""
        orders = (call.order for call in scope.index.calls if call in self._asking.calls)
        return min((order for order in orders if order < node.order), default=0)


def enclosing(scope: Scope) -> list[Scope]:
    """The function and those around it, innermost first."""
    found = [scope]
    while (outer := found[-1].outer) is not None and outer.outer is not None:
        found.append(outer)
    return found
