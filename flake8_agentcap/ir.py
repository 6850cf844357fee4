"""The one syntax tree that both front ends produce. What no analysis needs is `Opaque`.

Positions are in `Source.text`: lines from 1, columns from 0, in characters. Variables are scoped by function, so a
front end gives a variable of a narrower scope (a block's `let`, a comprehension's target) the unique name `name#tag`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeVar

from flake8_agentcap.source import Source as Source


class Undefined(Enum):
    """JavaScript's `undefined`; its `null` is `None`."""

    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED
Constant = bool | int | float | str | Undefined | None
_Part = TypeVar("_Part")
_MAX_REMEMBERED = 500  # nodes of one walk, or deep nesting would take memory by the square


@dataclass(eq=False, slots=True)
class Node:
    """Any expression may also stand as a statement."""

    line: int
    column: int
    # Set by `semantic.scopes`.
    parent: Node | None = field(default=None, init=False, repr=False)
    order: int = field(default=0, init=False, repr=False)
    walked: Sequence[Node] | None = field(default=None, init=False, repr=False)  # what `walk` found

    def children(self) -> Sequence[Node]:
        """The nodes directly below, in the order in which they run."""
        return ()


@dataclass(eq=False, slots=True)
class Literal(Node):
    value: Constant


@dataclass(eq=False, slots=True)
class Name(Node):
    """A variable. JavaScript's `this` and `super` are names too, and so is Python's `super()`.

    `import.meta` is the name `import meta`, since a dot would make it a field.
    """

    id: str


@dataclass(eq=False, slots=True)
class Import(Node):
    """A module, or with `name` one of its members: every form of import is an `Assign` of this.

    `module` is as written (`..tools`, `./tools.js`), without a `node:` prefix. `import a.b` assigns `Import("a")` to
    `a`. `require("m")`, `import("m")` and `importlib.import_module("m")` are `Import("m")` wherever they stand.
    """

    module: str
    name: str | None = None


@dataclass(eq=False, slots=True)
class Member(Node):
    """`owner.name`, `owner?.name` and `owner["name"]` have `name`; any other subscript has `key`. At the name."""

    owner: Node
    name: str | None
    key: Node | None = None
    is_optional: bool = False  # `?.`

    def children(self) -> Sequence[Node]:
        return (self.owner,) if self.key is None else (self.owner, self.key)


@dataclass(eq=False, slots=True)
class Item(Node):
    """An argument, an element or a record's entry. `spread` is "*" for elements and "**" for entries."""

    value: Node
    name: str | None = None
    key: Node | None = None  # a computed key
    spread: str = ""

    def children(self) -> Sequence[Node]:
        return (self.value,) if self.key is None else (self.key, self.value)


@dataclass(eq=False, slots=True)
class Call(Node):
    """A call, `new`, or a tagged template (its argument is the `Template`).

    It stands at the callee's last name, or at its own opening bracket where the callee does not end in a name.
    """

    callee: Node
    items: list[Item]
    types: tuple[str, ...] = ()  # the outermost names in TypeScript's type arguments; "[]" for an array
    is_optional: bool = False  # `?.(`

    def children(self) -> Sequence[Node]:
        return (self.callee, *self.items)


@dataclass(eq=False, slots=True)
class Record(Node):
    """A dict or object literal, at its opening brace. A method in it is an entry that holds a `Function`."""

    items: list[Item]

    def children(self) -> Sequence[Node]:
        return self.items


@dataclass(eq=False, slots=True)
class ListOf(Node):
    """A list, tuple, set or array; also the several subscripts of `Annotated[a, b]`."""

    items: list[Item]

    def children(self) -> Sequence[Node]:
        return self.items


@dataclass(eq=False, slots=True)
class Template(Node):
    """An f-string or template literal: `Literal` text and the expressions between."""

    parts: list[Node]

    def children(self) -> Sequence[Node]:
        return self.parts


@dataclass(eq=False, slots=True)
class Operation(Node):
    """An operator, in Python's spelling where Python has it.

    Two operands: arithmetic and bit operators; `and`, `or`, `??`; `<`, `<=`, `>`, `>=`; `==` and `!=` (also for `===`,
    `is` and their negations); `in`, `not in`, `instanceof`. A chained comparison is an `and` of comparisons.
    JavaScript's loose `x == null` is `nullish`, with one operand, and `x != null` is `not` of that.
    Its `[a, b].includes(x)` is `in`.
    One operand: `not`, `neg`, `await`, `yield`, `yield from` (also `yield*`), `typeof`, `del` (also `delete`).
    Three: `if` (test, then, otherwise), and `slice` (lower, upper, step; `Literal(None)` where left out) as a key.
    A copy of a record less some entries: `drop none`, `drop false`, and `drop some` with the test as a second operand.
    """

    operator: str
    operands: list[Node]

    def children(self) -> Sequence[Node]:
        return self.operands


@dataclass(eq=False, slots=True)
class Opaque(Node):
    """Syntax whose value is unknown (JSX, a regular expression), with the expressions inside it."""

    parts: list[Node] = field(default_factory=list)
    damaged: bool = False  # the parser could not make this part out

    def children(self) -> Sequence[Node]:
        return self.parts


@dataclass(eq=False, slots=True)
class Assign(Node):
    """Any binding: `=`, `:=`, a declaration, an import, a `def`, a `class`. It stands at its target.

    `target` is a `Name`, a `Member`, or a `Record` or `ListOf` pattern whose items hold targets; an item with a
    default holds an `Assign` of it. `operator` is set for `+=`, `??=` and the like; `x++` is `x += 1`,
    less 1 where its value is used.
    `value` is None for Python's bare annotation and for a class field with no initialiser; `let x` assigns undefined.
    """

    target: Node
    value: Node | None
    operator: str = ""
    annotation: Node | None = None

    def children(self) -> Sequence[Node]:
        return (self.target,) if self.value is None else (self.value, self.target)


@dataclass(eq=False, slots=True)
class If(Node):
    """Also `elif`, and each case of a `switch` or `match`, which tests `subject == value` or something `Opaque`."""

    test: Node
    body: list[Node]
    otherwise: list[Node]

    def children(self) -> Sequence[Node]:
        return (self.test, *self.body, *self.otherwise)


@dataclass(eq=False, slots=True)
class Loop(Node):
    """Any loop, at its keyword. It has `test` (`Literal(True)` in `for (;;)`), or else `target` and `iterable`.

    The initialiser of a C-style `for` is a statement before the loop, and Python's `else` block is an `If` with an
    `Opaque` test after it. A comprehension is a loop in an expression's place: its body is its element, within an
    `If` for each condition and a `Loop` for each further clause. JavaScript's `for…in` iterates over an `Opaque`.
    """

    body: list[Node] = field(default_factory=list)
    test: Node | None = None
    target: Node | None = None
    iterable: Node | None = None
    step: Node | None = None  # runs after each lap, also after `continue`
    tests_last: bool = False
    is_async: bool = False

    def children(self) -> Sequence[Node]:
        head = [part for part in (self.iterable, self.target, self.test) if part is not None]
        tail = [] if self.step is None else [self.step]
        return (*self.body, *head) if self.tests_last else (*head, *self.body, *tail)


@dataclass(eq=False, slots=True)
class Block(Node):
    """Statements that `break` can leave: a `switch` or a labelled block. Other blocks are flattened."""

    body: list[Node] = field(default_factory=list)

    def children(self) -> Sequence[Node]:
        return self.body


@dataclass(eq=False, slots=True)
class Jump(Node):
    """`break`, or with `repeats`, `continue`."""

    target: Loop | Block = field(repr=False)
    repeats: bool


@dataclass(eq=False, slots=True)
class Return(Node):
    value: Node | None

    def children(self) -> Sequence[Node]:
        return () if self.value is None else (self.value,)


@dataclass(eq=False, slots=True)
class Raise(Node):
    """`raise` or `throw`. `assert x` is an `If` that raises when `not x`."""

    value: Node | None

    def children(self) -> Sequence[Node]:
        return () if self.value is None else (self.value,)


@dataclass(eq=False, slots=True)
class Handler(Node):
    """An `except` or `catch`. With no `types` it catches everything."""

    types: list[Node]
    name: str | None
    body: list[Node]

    def children(self) -> Sequence[Node]:
        return (*self.types, *self.body)


@dataclass(eq=False, slots=True)
class Try(Node):
    body: list[Node]
    handlers: list[Handler]
    otherwise: list[Node]
    final: list[Node]

    def children(self) -> Sequence[Node]:
        return (*self.body, *self.handlers, *self.otherwise, *self.final)


@dataclass(eq=False, slots=True)
class With(Node):
    """Each context is an expression, or for `as`, an `Assign` of it."""

    contexts: list[Node]
    body: list[Node]
    is_async: bool = False

    def children(self) -> Sequence[Node]:
        return (*self.contexts, *self.body)


@dataclass(eq=False, slots=True)
class Parameter(Node):
    """A destructured parameter is named `#0`, `#1`… and the body starts by assigning it to the pattern.

    A TypeScript annotation is kept as far as it is names, members and `|`; `T<U>` is `T`.
    """

    name: str
    default: Node | None = None
    annotation: Node | None = None
    spread: str = ""
    keyword_only: bool = False


class Signature(NamedTuple):
    parameters: Sequence[Parameter] = ()
    returns: Node | None = None


class Body(NamedTuple):
    statements: list[Node]
    locals: frozenset[str]  # every variable that belongs to this function, its parameters too


@dataclass(eq=False, slots=True)
class Function(Node):
    """A function, method or lambda, at its name if it has one. An expression body is a `Return`.

    The body is lowered on first use, since most are never needed; that can raise `frontend.Unreadable`.
    A JavaScript declaration is hoisted to the start of its block, as are imports.
    """

    name: str  # its own, or that of the variable or key that it initialises; "" for none; "__init__" for `constructor`
    signature: Signature | Callable[[], Signature]  # it can wait too, if every default is a literal
    text: str = field(repr=False)  # the source of the body, and of the patterns that it unpacks
    lower: Callable[[], Body] = field(repr=False)
    receiver: str | None = None  # `self`, `cls` or `this`: one of the locals, but not among `parameters`
    kind: str = "function"  # or "method", "classmethod" (also `static`), "property" (also `get`)
    decorators: list[Node] = field(default_factory=list)
    is_async: bool = False

    @property
    def parameters(self) -> Sequence[Parameter]:
        return (self.signature() if callable(self.signature) else self.signature).parameters

    @property
    def returns(self) -> Node | None:
        return (self.signature() if callable(self.signature) else self.signature).returns

    def children(self) -> Sequence[Node]:
        """The parts that run in the enclosing scope."""
        if callable(self.signature):
            return self.decorators
        defaults = [parameter.default for parameter in self.parameters if parameter.default is not None]
        return (*self.decorators, *defaults)


@dataclass(eq=False, slots=True)
class Class(Node):
    """`members` assign fields and methods to `Name`s, which are not variables of the enclosing function.

    A JavaScript instance field, like a constructor's `private x` parameter, is `this.x = …` at the start of
    `__init__` (after `super(…)`); a class with such fields and no constructor gets one that passes its arguments on.
    A field that holds a function is a method, and one with no initialiser is a member with an annotation only.
    """

    name: str
    bases: list[Node]
    members: list[Assign]
    decorators: list[Node] = field(default_factory=list)
    interfaces: list[str] = field(default_factory=list)  # the last names after TypeScript's `implements`

    def children(self) -> Sequence[Node]:
        return (*self.decorators, *self.bases, *self.members)


@dataclass(eq=False, slots=True, weakref_slot=True)
class Module:
    source: Source
    language: str
    top: Function  # the module's own statements
    # Exported name to the variable that holds it; None where every variable is exported. `export default x`,
    # `export { a as b } from "m"` and `exports.a = x` assign to a variable of their own, such as `#default`.
    # `module.exports = x` is the export "default".
    exports: dict[str, str] | None = None
    star_modules: list[str] = field(default_factory=list)  # `from m import *` and `export * from "m"`
    exports_itself: bool = False  # by `module.exports = x`, so that the members of `x` are exports
    damaged: list[tuple[int, int]] = field(default_factory=list)  # first and last line of what could not be parsed
    specifiers: dict[str, str] = field(default_factory=dict)  # how an `Import.module` is written, where that differs
    index: object = field(default=None, init=False, repr=False)  # set by `semantic.program`


def once(lower: Callable[[], _Part]) -> Callable[[], _Part]:
    """For a part that waits. There are many, and `functools.cache` is slow to set up."""
    found: list[_Part] = []

    def lower_once() -> _Part:
        if not found:
            found.append(lower())
        return found[0]

    return lower_once


def walk(*roots: Node) -> Sequence[Node]:
    """The nodes and all below them, in source order, without entering the bodies of functions."""
    if len(roots) != 1:
        return [node for root in roots for node in walk(root)]
    root = roots[0]
    if root.walked is None:
        found, stack = [], [root]
        while stack:
            found.append(node := stack.pop())
            stack += node.children()[::-1]
        if not root.order or len(found) > _MAX_REMEMBERED:
            return found
        root.walked = found
    return root.walked
