"""Small questions about the IR that need no name resolution."""

from collections.abc import Container, Iterator, Sequence

from flake8_agentcap import ir
from flake8_agentcap.frontend import GROWS, PROGRESS_BARS

_WRAPPERS = PROGRESS_BARS | {"aclosing", "closing"}
YIELDS = ("yield", "yield from")
ORDERINGS = frozenset({"<", "<=", ">", ">="})
COMPARISONS = ORDERINGS | {"==", "!="}
# The comparisons of a size that ask whether there is anything, and their outcome if there is.
FILLED: dict[tuple[str, object], bool] = {
    **{(">", 0): True, ("!=", 0): True, (">=", 1): True},
    **{("==", 0): False, ("<=", 0): False, ("<", 1): False},
}
_SHORT_CIRCUITS = frozenset({"and", "or", "??", "if"})
_PROCESS_EXITS = frozenset({"exit", "quit", "sys.exit", "os._exit", "process.exit"})

# A construct that may skip some of its parts, and which of them holds a node.
Guard = tuple[ir.Node, int]
_AS_METHODS = {"heappush": "push", "insort": "insert", "heappop": "pop", "Object.assign": "update"}


def last_name(node: ir.Node) -> str:
    """`c` for `a.b.c` and for `c`; "" for anything else."""
    if isinstance(node, ir.Name):
        return node.id.partition("#")[0]
    return node.name or "" if isinstance(node, ir.Member | ir.Import) else ""


def dotted(node: ir.Node) -> str:
    """`a.b.c` for a chain of plain members on a name; "" for anything else."""
    if isinstance(node, ir.Name):
        return node.id
    if isinstance(node, ir.Member) and node.name is not None and (owner := dotted(node.owner)):
        return f"{owner}.{node.name}"
    return ""


def spelled(node: ir.Node) -> str:
    """A callee as a message names it: its last two names at most."""
    if isinstance(node, ir.Call):
        return spelled(node.callee)
    if isinstance(node, ir.Member) and (owner := last_name(node.owner)) and node.name:
        return f"{owner}.{node.name}"
    return last_name(node)


def without_await(node: ir.Node) -> ir.Node:
    while isinstance(node, ir.Operation) and node.operator == "await":
        node = node.operands[0]
    return node


def ancestors(node: ir.Node) -> Iterator[ir.Node]:
    """The nodes around this one, innermost first, within its function."""
    while node.parent is not None:
        node = node.parent
        yield node


def is_within(node: ir.Node, outer: ir.Node) -> bool:
    return node is outer or any(ancestor is outer for ancestor in ancestors(node))


def consumer(node: ir.Node) -> ir.Node | None:
    """The node that receives this one's value, looking through `await`."""
    parent = node.parent
    while isinstance(parent, ir.Operation) and parent.operator == "await":
        parent = parent.parent
    return parent


def reading_loop(node: ir.Node) -> ir.Loop | None:
    """The loop that goes through this one's value."""
    loop = consumer(node)
    return loop if isinstance(loop, ir.Loop) and loop.iterable is not None and is_within(node, loop.iterable) else None


def is_discarded(call: ir.Call) -> bool:
    """Whether the call stands as a statement, so that it is made only for its effect."""
    parent = consumer(call)
    if isinstance(parent, ir.If):
        return without_await(parent.test) is not call
    if isinstance(parent, ir.Loop):
        return all(part is None or without_await(part) is not call for part in (parent.test, parent.iterable))
    return parent is None or isinstance(parent, ir.Block | ir.Try | ir.Handler | ir.With)


def guards(node: ir.Node) -> tuple[Guard, ...]:
    """The branches, loops and `try`s that decide whether the node runs, outermost first."""
    found = []
    while (parent := node.parent) is not None:
        arm = _arm(parent, node)
        if arm is not None:
            found.append((parent, arm))
        node = parent
    return tuple(reversed(found))


def _arm(parent: ir.Node, child: ir.Node) -> int | None:
    if isinstance(parent, ir.If):
        if child is parent.test:
            return None
        return 0 if parent.body and child.order <= parent.body[-1].order else 1
    if isinstance(parent, ir.Loop):
        return None if child is parent.iterable or child is parent.test else 0
    if isinstance(parent, ir.Try):
        if isinstance(child, ir.Handler):
            return parent.handlers.index(child) + 1
        return None if parent.final and child.order >= parent.final[0].order else 0
    if isinstance(parent, ir.Operation) and parent.operator in _SHORT_CIRCUITS:
        index = parent.operands.index(child)
        return None if index == 0 else 1 if parent.operator == "or" else index - 1
    return None


def condition_of(construct: ir.Node) -> ir.Node | None:
    """The test that is true in a construct's arm 0 and false in its arm 1."""
    if isinstance(construct, ir.If):
        return construct.test
    if isinstance(construct, ir.Operation) and construct.operator != "??":
        return construct.operands[0]
    return None


def ends_process(node: ir.Node) -> bool:
    return isinstance(node, ir.Call) and dotted(node.callee) in _PROCESS_EXITS


def always_leaves(statements: Sequence[ir.Node], *, by_jump: bool = False) -> bool:
    """Whether the statements end the function, or with `by_jump` at least the lap, on every path."""
    last = statements[-1] if statements else None
    if isinstance(last, ir.If):
        return always_leaves(last.body, by_jump=by_jump) and always_leaves(last.otherwise, by_jump=by_jump)
    if isinstance(last, ir.With):
        return always_leaves(last.body, by_jump=by_jump)
    if isinstance(last, ir.Jump):
        return by_jump
    return isinstance(last, ir.Return | ir.Raise) or (last is not None and ends_process(last))


def trail(node: ir.Node) -> str:
    """The plain names at the end of a callee: `b.c` for `a().b.c`."""
    if isinstance(node, ir.Member) and node.name is not None:
        return f"{owner}.{node.name}" if (owner := trail(node.owner)) else node.name
    return last_name(node)


def chain_end(call: ir.Call) -> ir.Call:
    """The last call of the `a().b().c()` that this call starts."""
    while isinstance(call.parent, ir.Member) and isinstance(outer := call.parent.parent, ir.Call):
        call = outer
    return call


def needed_by(link: ir.Node) -> Iterator[ir.Node]:
    """What stands before each `?.` of a chain, which is skipped if one of them is null."""
    while isinstance(link, ir.Call | ir.Member):
        before = link.callee if isinstance(link, ir.Call) else link.owner
        if link.is_optional:
            yield before
        link = before


def leaves(node: ir.Node, loop: ir.Loop) -> bool:
    """Whether the node, which stands within the loop, ends it."""
    if isinstance(node, ir.Jump):
        return not is_within(node.target, loop) or (node.target is loop and not node.repeats)
    return isinstance(node, ir.Return | ir.Raise) or ends_process(node)


def shape(node: ir.Node) -> str:
    """Equal for two expressions that are written alike."""
    parts = (getattr(part, field, "") for part in ir.walk(node) for field in ("id", "name", "operator"))
    literals = (part.value for part in ir.walk(node) if isinstance(part, ir.Literal))
    return repr((*parts, *literals))


def measured(node: ir.Node) -> ir.Node | None:
    """`x` for `len(x)`, `x.length` and `x.size`."""
    if isinstance(node, ir.Call) and dotted(node.callee) == "len" and node.items:
        return node.items[0].value
    return node.owner if isinstance(node, ir.Member) and node.name in ("length", "size") else None


def stepped(node: ir.Node) -> ir.Node | None:
    """`x` for `x + 1` and `x -= 1`."""
    match node:
        case (
            ir.Operation(operator="+" | "-", operands=[moved, ir.Literal(value=1)])
            | ir.Assign(operator="+" | "-", target=moved, value=ir.Literal(value=1))
        ):
            return moved
    return None


def targets(assign: ir.Node | None) -> list[ir.Node]:
    """The variables and members that a target or a pattern binds."""
    if isinstance(assign, ir.Assign):
        return targets(assign.target)
    if isinstance(assign, ir.Record | ir.ListOf):
        return [target for item in assign.items for target in targets(item.value)]
    return [] if assign is None else [assign]


def mentions(node: ir.Node, names: Container[str]) -> bool:
    return any(isinstance(part, ir.Name | ir.Member) and dotted(part) in names for part in ir.walk(node))


def is_named(name: str, node: ir.Node) -> bool:
    return dotted(node) == name


def word(node: ir.Node) -> str:
    """What the node says: a literal's text, or a last name."""
    return str(node.value) if isinstance(node, ir.Literal) else last_name(node)


def given_as(items: Sequence[ir.Item], name: str | None, position: int | None) -> list[ir.Node]:
    """The arguments or entries that are written under that name, or else at that position."""
    named = [item.value for item in items if name is not None and item.name == name]
    if named or position is None:
        return named
    return [item.value for item in items if item.name is None and not item.spread][position : position + 1]


def callee_of(node: ir.Node) -> ir.Node:
    """`f` for both `f(x)` and `f`, as in a decorator or a `raise`."""
    return node.callee if isinstance(node, ir.Call) else node


def decorator_call(mark: ir.Node) -> ir.Call:
    """`@name` as `@name()`."""
    return mark if isinstance(mark, ir.Call) else ir.Call(mark.line, mark.column, mark, [])


def is_callee(node: ir.Node) -> bool:
    return isinstance(node.parent, ir.Call) and node.parent.callee is node


def is_target(node: ir.Node) -> bool:
    """Whether the node is stored into, alone or within a pattern."""
    while isinstance(node.parent, ir.Record | ir.ListOf) or (
        isinstance(node.parent, ir.Item) and node.parent.value is node
    ):
        node = node.parent
    return isinstance(node.parent, ir.Assign | ir.Loop) and node.parent.target is node


def grows(node: ir.Node) -> str | None:
    """`a.b` for `a.b.append(x)`, `a.b += x` and the like."""
    if isinstance(node, ir.Call) and isinstance(node.callee, ir.Member) and node.callee.name in GROWS:
        return dotted(node.callee.owner) or None
    return dotted(node.target) or None if isinstance(node, ir.Assign) and node.operator == "+" else None


def feeds_itself(loop: ir.Loop) -> bool:
    """Whether it adds to the list that it goes through, and so goes through that too."""
    name = dotted(loop.iterable) if loop.iterable is not None else ""
    return bool(name) and any(isinstance(node, ir.Call) and grows(node) == name for node in ir.walk(*loop.body))


def as_method(call: ir.Call) -> tuple[ir.Node, str] | None:
    """The receiver and the method, also for a function that stands for one: `heappush(queue, x)` is a `push`."""
    if (method := _AS_METHODS.get(spelled(call.callee), _AS_METHODS.get(last_name(call.callee)))) and call.items:
        return call.items[0].value, method
    callee = call.callee
    if isinstance(callee, ir.Member) and callee.name == "apply" and last_name(callee.owner) in GROWS and call.items:
        return call.items[0].value, "extend"
    return (callee.owner, callee.name) if isinstance(callee, ir.Member) and callee.name else None


def without_default(node: ir.Node) -> ir.Node:
    """`x` for `x or 0`, `x ?? []` and the like, where the default is as false as what it replaces."""
    match node:
        case ir.Operation(operator="or" | "??" | "default", operands=[kept, ir.Literal(value=0 | "" | None)]):
            return without_default(kept)
        case ir.Operation(operator="or" | "??" | "default", operands=[kept, ir.ListOf(items=[]) | ir.Record(items=[])]):
            return without_default(kept)
    return node


def looked_up(node: ir.Node) -> tuple[ir.Node, str] | None:
    """The owner and the key of `owner.get("key")` and `getattr(owner, "key")`."""
    match node:
        case ir.Call(callee=ir.Member(name="get", owner=owner), items=[ir.Item(value=ir.Literal(value=str(key))), *_]):
            return owner, key
        case ir.Call(callee=ir.Name(id="getattr"), items=[first, ir.Item(value=ir.Literal(value=str(key))), *_]):
            return first.value, key
    return None


def has_element(node: ir.Node) -> bool:
    return isinstance(node, ir.ListOf) and any(not item.spread for item in node.items)


def resized(node: ir.Node) -> tuple[ir.Node, str, bool | ir.Node] | None:
    """For a list made from another: that one; "+", "-" or "" for a copy; whether the size differs, or by how much."""
    match node:
        case ir.Member(owner=source, key=ir.Operation(operator="slice", operands=[start, end, _])):
            if not _is_negative(start) and word(start) not in ("None", "0") and word(end) == "None":
                return source, "-", start
            drops_last = word(start) == "None" and _is_negative(end)
            return (source, "-", end.operands[0] if isinstance(end, ir.Operation) else True) if drops_last else None
        case ir.Call(callee=ir.Member(name="copy" | "slice", owner=source), items=[]):
            return source, "", True
        case (
            ir.Call(callee=ir.Name(id="list"), items=[ir.Item(value=source)])
            | ir.ListOf(items=[ir.Item(spread="*", value=source)])
        ):
            return source, "", True
        case ir.Call(callee=ir.Member(name="slice", owner=source), items=[start]) if not _is_negative(start.value):
            return source, "-", start.value
        case ir.Call(callee=ir.Member(name="filter", owner=source)) | ir.Loop(iterable=source, body=[ir.If()]) if (
            source
        ):
            return source, "-", False
        case ir.Call(callee=ir.Member(name="concat", owner=source)):
            return source, "+", False
        case ir.Operation(operator="+", operands=[source, ir.ListOf() as more]):
            return source, "+", has_element(more)
        case ir.ListOf(items=[ir.Item(spread="*", value=source), _, *_]):
            return source, "+", has_element(node)
    return None


def _is_negative(node: ir.Node) -> bool:
    return word(node).startswith("-") or (isinstance(node, ir.Operation) and node.operator == "neg")


def without_wrapper(source: ir.Node) -> ir.Node:
    """`range(n)` for `tqdm(range(n))`, and `events()` for `aclosing(events())`, which have the same elements."""
    is_wrapped = isinstance(source, ir.Call) and last_name(source.callee) in _WRAPPERS and source.items
    return source.items[0].value if is_wrapped and isinstance(source, ir.Call) else source


def handed_to(function: ir.Function, *names: str) -> ir.Call | None:
    """The call that has the function as an argument, if its callee ends in one of the names."""
    call = function.parent and function.parent.parent
    return call if isinstance(call, ir.Call) and last_name(call.callee) in names else None


def iterated_by(function: ir.Function) -> ir.Node | None:
    """`items` for the function in `items.map(function)`."""
    call = handed_to(function, "map", "forEach", "flatMap")
    return call.callee.owner if call is not None and isinstance(call.callee, ir.Member) else None


def ends_by_raising(statements: Sequence[ir.Node]) -> bool:
    return bool(statements) and isinstance(statements[-1], ir.Raise)
