"""The project's classes: their methods, their fields, and the external classes that they extend."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.semantic import scopes, syntax
from flake8_agentcap.semantic.inference import (
    arguments,
    calls,
    data_files,
    environment,
    expressions,
    members,
    operators,
    values,
    variables,
)
from flake8_agentcap.semantic.inference.values import (
    ABSENT,
    ClassValue,
    Closure,
    Definition,
    External,
    Instance,
    Invocation,
    Super,
    Unknown,
    Value,
    union,
)

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame

INITIALISER = "__init__"
_INITIALISERS = (INITIALISER, "__post_init__", "model_post_init")
_MAX_ANCESTORS, _MAX_SUBCLASSES = 20, 12
_WRAPPING_TYPES = frozenset({"Optional", "Annotated", "Union", "Final", "ClassVar"})


def lineage(kind: ClassValue) -> tuple[list[ClassValue], list[External]]:
    """The class and its ancestors in the project, nearest first, and the external classes that they extend."""
    if kind.lineage is None:
        kind.lineage = _lineage(kind)
    return kind.lineage


def _lineage(kind: ClassValue) -> tuple[list[ClassValue], list[External]]:
    own, external = [kind], []
    for ancestor in own:
        for base in ancestor.node.bases:
            for root in values.roots(expressions.evaluate(base, ancestor.frame)):
                if isinstance(root, External):
                    external.append(root)
                elif isinstance(root, ClassValue) and all(root.node is not known.node for known in own):
                    own += [root] if len(own) < _MAX_ANCESTORS else []
    return own, external


def _extends(kind: ClassValue, name: str) -> bool:
    return any(base.name.endswith(f".{name}") for base in lineage(kind)[1])


def _declared(own: list[ClassValue], key: str) -> Iterator[tuple[ir.Assign, ClassValue]]:
    return ((member, kind) for kind in own for member in kind.frame.scope.members_of(kind.node).get(key, ()))


def declares(kind: ClassValue, key: str) -> bool:
    return any(_declared(lineage(kind)[0], key))


def methods(kind: ClassValue, receiver: Value | None) -> Iterator[Closure]:
    for ancestor in lineage(kind)[0]:
        inner = ancestor.frame.scope.index.inner
        for member in ancestor.node.members:
            if isinstance(member.value, ir.Function):
                yield Closure(inner[member.value], ancestor.frame, receiver)


def method(instance: Instance, name: str) -> Closure | None:
    for declared, holder in _declared(lineage(instance.kind)[0], name):
        if isinstance(declared.value, ir.Function):
            return Closure(holder.frame.scope.index.inner[declared.value], holder.frame, instance)
    return None


def _changing(kind: ClassValue, receiver: Value, key: str, *, is_static: bool = False) -> Iterator[Closure]:
    for ancestor in lineage(kind)[0]:
        for method in ancestor.frame.scope.changers(ancestor.node, key, is_static=is_static):
            yield Closure(method, ancestor.frame, receiver)


def construct(kind: ClassValue, invocation: Invocation) -> Value:
    return values.Keywords(invocation) if _extends(kind, "TypedDict") else Instance(kind, invocation)


def receiver(frame: Frame) -> Value:
    owner = frame.scope.owner
    if frame.receiver is not None:
        return frame.receiver
    if owner is None or frame.outer is None:
        return Unknown("it depends on the object that the method is called on")
    if frame.scope.function.kind == "classmethod":
        return ClassValue(owner, frame.outer)
    return frame.context.instance(owner, frame.outer)


def parent_view(frame: Frame) -> Value:
    method: Frame | None = frame
    while method is not None and method.scope.owner is None:
        method = method.outer
    if method is None or method.scope.owner is None:
        return expressions.COMPUTED
    return Super(receiver(method), method.scope.owner)


def member(root: Instance | ClassValue | Super, key: str, whole: Value) -> Value:
    skip = None
    if isinstance(root, Super):
        skip, whole = root.after, root.receiver
        if not isinstance(below := values.sole(whole), Instance | ClassValue):
            return expressions.COMPUTED
        root = below
    kind = root.kind if isinstance(root, Instance) else root
    own, external = lineage(kind)
    own = own[next((index + 1 for index, found in enumerate(own) if found.node is skip), 0) :]
    declared, holder = next(_declared(own, key), (None, kind))
    if declared is not None and isinstance(declared.value, ir.Function):
        method = Closure(holder.frame.scope.index.inner[declared.value], holder.frame, whole)
        if declared.value.kind == "classmethod":
            method.receiver = kind
        value = calls.result_of_any(method) if declared.value.kind == "property" else method
        is_open = isinstance(root, Instance) and root.invocation is None and skip is None
        return union([value, _overridden(kind, key)]) if is_open else value
    if isinstance(root, ClassValue):
        if declared is not None and declared.value is not None:
            return _class_level(declared, holder, key)
        outside = [members.external_member(base, key, base) for base in external]
        return union(outside) if outside else Unknown(f"`{kind.node.name}.{key}` is set elsewhere")
    found = ABSENT if skip else field(root, key, None)
    if not values.may_be_absent(found):
        return found
    if declared is None and (lazy := _dynamic_member(root, key, whole)) is not None:
        return values.otherwise(found, lazy)
    view = external_view(root) if key != INITIALISER else next(iter(external), None)
    missing = Unknown(f"`{key}` is set elsewhere")
    fallback = missing if view is None else External(f"{view.name}.{key}", view, whole)
    return values.otherwise(found, narrowed(missing, declared.annotation, holder.frame) if declared else fallback)


def _dynamic_member(instance: Instance, key: str, whole: Value) -> Value | None:
    """What `__getattr__` gives, as in a module that is loaded on first use."""
    if key.startswith("_") or (getter := method(instance, "__getattr__")) is None:
        return None
    getter.receiver = whole
    asking = ir.Call(0, 0, getter.scope.function, [ir.Item(0, 0, ir.Literal(0, 0, key))])
    return calls.implied_result(getter, Invocation(asking, getter.outer))


def _overridden(kind: ClassValue, key: str) -> Value:
    """What a subclass may put in a method's place; NOTHING if none seems to."""
    context = kind.frame.context
    if not context.program.hierarchy.overrides(kind.node, key):
        return values.NOTHING
    definition = Definition(kind.node, kind.frame.scope)
    context.consulted.add(definition)
    return Unknown(f"a subclass may override `{kind.node.name}.{key}`", definition)


def class_attribute(kind: ClassValue, key: str) -> Value:
    """What the class's body or an ancestor's gives the name, or ABSENT."""
    declared, holder = next(_declared(lineage(kind)[0], key), (None, kind))
    return ABSENT if declared is None else _class_level(declared, holder, key)


def _class_level(declared: ir.Assign, holder: ClassValue, key: str) -> Value:
    """A class attribute, which class methods may also set, as singletons do."""
    memo, slot = holder.frame.memo, ("class level", declared)
    if slot in memo:
        return memo[slot]
    # A class method that reads the attribute before it sets it sees the value so far.
    value = memo[slot] = ABSENT if declared.value is None else expressions.evaluate(declared.value, holder.frame)
    if isinstance(value, External) and value.name == "enum.auto()":
        value = memo[slot] = values.Const(key.lower() if _extends(holder, "StrEnum") else _number_of(declared, holder))
    for method in _changing(holder, holder, key, is_static=True):
        function = method.scope.function
        if frame := calls.enter(method, None):
            value = memo[slot] = union([value, variables.final(f"{function.receiver}.{key}", frame, value)])
    return value


def _number_of(member: ir.Assign, enumeration: ClassValue) -> int:
    """`auto()` gives one more than the highest so far."""
    highest = 0
    for one in takewhile(lambda one: one is not member, enumeration.node.members):
        if isinstance(one.value, ir.Literal) and type(one.value.value) is int:
            highest = max(highest, one.value.value)
        elif isinstance(one.value, ir.Call):
            highest += 1
    return highest + 1


def field_on_entry(key: str, frame: Frame) -> Value:
    """What `self.key` holds when a method starts."""
    return values.otherwise(members.get(receiver(frame), key), Unknown(f"`{key}` is set elsewhere"))


def field(instance: Instance, key: str, given: Value | None) -> Value:
    """A field after the constructor and, possibly, any other method. `given` is what an external base got for it."""
    slot = key if given is None else f"{key}="
    if slot in instance.fields:
        return instance.fields[slot]
    instance.fields[slot] = expressions.CIRCULAR
    if (content := data_files.field(instance.kind, key)) is not None:
        instance.fields[slot] = content
        return content
    value = instance.fields[slot] = _declared_value(instance, key, given)
    built = initialiser_frames(instance)
    for frame in reversed(built.values()):
        # A TypeScript constructor also sets the fields that its parameters and its class declare.
        if frame.scope.module.language != "python" or frame.scope.may_change(key):
            value = instance.fields[slot] = variables.final(f"{frame.scope.function.receiver}.{key}", frame, value)
    for method in _changing(instance.kind, instance, key):
        function = method.scope.function
        if function.name not in _INITIALISERS:
            later = variables.final(f"{function.receiver}.{key}", _method_frame(instance, method), value)
            value = instance.fields[slot] = _after_method(value, later, _is_set_up_by(function, built))
    if instance.invocation is None and given is None and values.is_missing(value):
        value = instance.fields[slot] = union([value, *_in_subclasses(instance.kind, key)])
    return value


def _in_subclasses(kind: ClassValue, key: str) -> Iterator[Value]:
    """For a field that a base class leaves empty."""
    context = kind.frame.context
    for node, home in context.program.hierarchy.subclasses(kind.node)[:_MAX_SUBCLASSES]:
        below = context.instance(node, context.frame(home))
        if isinstance(below, Instance) and home.changers(node, key, is_static=False):
            yield values.otherwise(field(below, key, None), values.NOTHING)


def _after_method(before: Value, after: Value, certain: bool) -> Value:
    # A field that only a later method sets is read after that method.
    return after if certain or before is ABSENT else union([before, after])


def _is_set_up_by(method: ir.Function, built: dict[scopes.Scope, Frame]) -> bool:
    return any(not syntax.guards(call) for scope in built for call in scope.calls_by_name.get(method.name, ()))


def _method_frame(instance: Instance, method: Closure) -> Frame:
    context = method.outer.context
    if instance is context.instance(instance.kind.node, instance.kind.frame):
        return context.frame(method.scope)
    if method.scope not in instance.frames:
        instance.frames[method.scope] = calls.enter(method, None) or context.frame(method.scope)
    return instance.frames[method.scope]


def _declared_value(instance: Instance, key: str, given: Value | None) -> Value:
    """A field as the class body and a generated constructor leave it."""
    kind = instance.kind
    own = lineage(kind)[0]
    declared, holder = next(_declared(own, key), (None, kind))
    if declared is None or isinstance(declared.value, ir.Function):
        return ABSENT if given is None else given
    default = _class_level(declared, holder, key)
    if _extends(kind, "BaseSettings"):
        default = union([values.otherwise(default, values.NOTHING), environment.with_fallback(default)])
    if given is not None:
        return values.otherwise(given, default)
    generated = declared.annotation is not None and kind.frame.scope.module.language == "python"
    generated = generated and not any(_declared(own, INITIALISER))
    if instance.invocation is None:
        if generated or (default is not ABSENT and kind.frame.context.program.hierarchy.subclasses(kind.node)):
            definition = Definition(kind.node, kind.frame.scope)
            kind.frame.context.consulted.add(definition)
            unknown = Unknown(f"it depends on the field `{key}` of `{kind.node.name}`", definition, default=default)
            return narrowed(unknown, declared.annotation, holder.frame)
        return default
    if not generated:
        return default
    names = [syntax.last_name(m.target) for c in reversed(own) for m in c.node.members if m.annotation is not None]
    value = values.otherwise(arguments.argument(instance.invocation, key, names.index(key)), default)
    return narrowed(value, declared.annotation, holder.frame)


def initialiser_frames(instance: Instance) -> dict[scopes.Scope, Frame]:
    """The frames of the constructors that build the instance, the last to finish first."""
    found: dict[scopes.Scope, Frame] = {}
    invocation = instance.invocation
    own = lineage(instance.kind)[0]
    for declared, holder in (found for kind in own for name in _INITIALISERS for found in _declared([kind], name)):
        if not isinstance(declared.value, ir.Function):
            continue
        method = Closure(holder.frame.scope.index.inner[declared.value], holder.frame, instance)
        name = method.scope.function.name
        if method.scope not in instance.frames:
            frame = calls.enter(method, invocation if name == INITIALISER else None)
            instance.frames[method.scope] = frame or method.outer.context.frame(method.scope)
        found[method.scope] = instance.frames[method.scope]
        if name == INITIALISER:
            invocation = _super_call(found[method.scope])
    return dict(sorted(found.items(), key=lambda pair: pair[0].function.name == INITIALISER))


def _super_call(frame: Frame) -> Invocation | None:
    for call in frame.scope.index.calls:
        if syntax.dotted(call.callee) in ("super", f"super.{INITIALISER}"):
            return Invocation(call, frame)
    return None


def external_view(instance: Instance) -> External | None:
    """The instance as an object of the framework's class that it extends, with the arguments that class receives."""
    catalog = instance.kind.frame.context.program.catalog
    base = next((base for base in lineage(instance.kind)[1] if catalog.is_framework(base.name)), None)
    if base is None:
        return None
    built = [frame for frame in initialiser_frames(instance).values() if frame.scope.function.name == INITIALISER]
    return External(f"{base.name}()", invocation=_super_call(built[-1]) if built else instance.invocation)


def externals(value: Value) -> Iterator[External]:
    """The external objects that the value may be, subclasses included."""
    for root in values.roots(value):
        view = external_view(root) if isinstance(root, Instance) else root
        if isinstance(view, External):
            yield view


def narrowed(value: Value, annotation: ir.Node | None, frame: Frame) -> Value:
    """Adds, to an unknown value, what its declared type says about it."""
    if annotation is not None and any(_is_from_a_container(one, frame) for one in values.options(value)):
        return union([value, *(one for one in _instances_of(annotation, frame) if isinstance(one, Instance))])
    if annotation is None or not all(isinstance(o, Unknown) or values.is_null(o) for o in values.options(value)):
        return value
    if not any(isinstance(option, Unknown) for option in values.options(value)):
        return value
    declared = frozenset(map(syntax.last_name, ir.walk(annotation))) - {""}
    typed = (replace(o, declared=declared) if isinstance(o, Unknown) else o for o in values.options(value))
    return union([*typed, *_instances_of(annotation, frame)])


def _is_from_a_container(value: Value, frame: Frame) -> bool:
    """As `injector.get(Service)` is: a library's result, which may well be one of the project's objects."""
    if not isinstance(value, External) or not value.name.endswith("()") or operators.is_object(value):
        return False
    return not frame.context.program.catalog.is_framework(value.name)


def _instances_of(annotation: ir.Node, frame: Frame) -> Iterator[Value]:
    if isinstance(annotation, ir.Operation | ir.ListOf | ir.Item):
        for part in annotation.children():
            yield from _instances_of(part, frame)
    elif isinstance(annotation, ir.Member) and annotation.key is not None:
        wraps = syntax.last_name(annotation.owner) in _WRAPPING_TYPES
        yield from _instances_of(annotation.key if wraps else annotation.owner, frame)
    elif name := syntax.dotted(annotation) or _quoted_name(annotation):
        for root in values.roots(named(name, frame)):
            if isinstance(root, External) and not root.name.startswith(("typing.", "collections.")):
                yield External(f"{root.name}()")
            elif isinstance(root, ClassValue) and not _extends(root, "TypedDict"):
                yield frame.context.instance(root.node, root.frame)


def _quoted_name(annotation: ir.Node) -> str:
    text = annotation.value if isinstance(annotation, ir.Literal) and isinstance(annotation.value, str) else ""
    return text if all(part.isidentifier() for part in text.split(".")) else ""


def named(name: str, frame: Frame) -> Value:
    """What a dotted name in an annotation stands for."""
    first, *rest = name.split(".")
    scope = frame.scope.declaring(first)
    value = ABSENT if scope is None else variables.final(first, frame.enclosing(scope))
    for key in rest:
        value = members.get(value, key)
    return value
