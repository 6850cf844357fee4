"""What one call does with tainted input: deletes, or runs it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, syntax, uses
from flake8_agentcap.analysis.flow import calls, expressions, values
from flake8_agentcap.analysis.flow.values import Foreign, Unknown
from flake8_agentcap.analysis.flow.world import Frame
from flake8_agentcap.analysis.model_calls import texts_in
from flake8_agentcap.analysis.tools.taint import Sources, Taint
from flake8_agentcap.catalog.catalog import means

RUNS, DELETES_MANY, DELETES_ONE = "runs", "deletes many", "deletes one"
WRITTEN_SQL = "runs SQL that the model writes"

_INTERPRETER = re.compile(
    r"(?:^|[\s/])(?:python[\d.]*|node|deno|bun|uv|npx|tsx|ruby|(?:ba|z)?sh|pwsh|powershell|cmd)(?:\s|$)"
)
_SQL_CLIENT = re.compile(r"\b(?:duckdb|sqlite3|psql|mysql)\b")
_REMOVES = re.compile(r"\brm\s+-\w*[rR]|\bkubectl\s+delete\b|\bs3\s+r[mb]\b")
_SQL_START = re.compile(
    r"\s*(select|with|insert|update|delete|drop|truncate|create|alter|pragma|describe|show|explain|set|call|merge|match|use)\b",
    re.I,
)
_BY_KEY = re.compile(
    r"(?is).*\bwhere\b(?!.*\b(?:or|in|like|ilike|any|between)\b).*\b(?:\w*id|\w*key|uuid|email|(?:user)?name|slug|path)\W{0,2}\s*="
)
_READ_ONLY = re.compile(r"(?i)mode=ro\b|read_?only\W{0,4}(?:true|on|1)|query_only|read only\W*[\"'`]|OPEN_READONLY")
_SQL_WORD = re.compile(r"(?i)\b(?:select|insert|update|describe|pragma|from|create)\b\s+\S")
_NARROWS = frozenset(
    {
        "filter",
        "filter_by",
        "where",
        "exclude",
        "whereIn",
        "whereLike",
        "in",
        "in_",
        "like",
        "ilike",
        "lt",
        "gt",
        "match",
    }
)
_ONE_ROW = re.compile(r"(?i)\w*(?:id|pk|key)|email|(?:user_?)?name|slug")
_MANY_ROWS = frozenset(
    {"in", "in_", "inArray", "whereIn", "like", "ilike", "contains", "startswith", "endswith", "lt", "gt", "lte", "gte"}
)


class Act(NamedTuple):
    kind: str
    how: str
    sources: Sources


def acts(call: ir.Call, frame: Frame, taint: Taint) -> Iterator[Act]:
    chain = _chain(call)
    is_tainted = taint.of(call) or any(taint.mentioned(item) for link in chain for item in link.items)
    if not is_tainted and not _saves_input(call, frame, taint):
        return
    name = syntax.spelled(call.callee)
    given = next((item.value for item in call.items if taint.of(item)), call)
    sources = taint.of(given)
    for does in _kinds(call, frame):
        found: list[tuple[str, str]] = []
        if does in ("shell", "program"):
            found = list(_command(call, frame, taint, name, is_shell=does == "shell"))
        elif does == "code" and call.items and taint.of(call.items[0 if name != "Function" else -1]):
            found = [(RUNS, f"gives its input to `{name}`")]
        elif does == "sql" and call.items:
            found = list(_statement(call, frame, taint))
        elif (
            does == "tree"
            and call.items
            and taint.of(call.items[0])
            and not _is_temporary(call.items[0], sources, frame)
        ):
            found = [(DELETES_MANY, f"removes a whole folder with `{name}`")]
        elif does == "many" and sources and not _names_one_row(call):
            found = [(DELETES_MANY, f"deletes in bulk with `{name}`")]
        elif does == "filtered" and (kind := _by_filter(call, chain, taint)):
            found = [(kind, "deletes whatever matches a filter")]
            sources = sources or taint.mentioned(chain[-1])
        elif does == "one" and sources and not _is_temporary(call, sources, frame):
            found = [(DELETES_ONE, f"calls `{name}`")]
        yield from (Act(kind, how, sources) for kind, how in found)
        if found:
            return


def _kinds(call: ir.Call, frame: Frame) -> Iterator[str]:
    catalog = frame.world.program.catalog
    for use in uses.made_by(catalog.actions, call, frame):
        if not use.spec.when or options.any_true(use, use.spec.when):
            yield use.spec.does
    name = syntax.last_name(call.callee)
    if specs := catalog.action_methods.find(name):
        targets = [target for target, _ in calls.targets(call, frame)]
        is_own = any(isinstance(target, values.Closure) for target in targets) or _is_collection(call, frame)
        if not is_own and (isinstance(call.callee, ir.Member) or any(isinstance(t, Foreign) for t in targets)):
            yield from (spec.does for spec in specs)


def _is_collection(call: ir.Call, frame: Frame) -> bool:
    """A `Map` or `Set` in memory, as against a store."""
    owner = values.sole(expressions.evaluate(call.callee.owner, frame)) if isinstance(call.callee, ir.Member) else None
    return isinstance(owner, Foreign) and owner.name.startswith(
        ("global.Map", "global.Set", "global.URL", "global.Headers")
    )


def _chain(call: ir.Call) -> list[ir.Call]:
    """Every call of the `a().b().c()` that holds this one, first to last."""
    found: list[ir.Call] = []
    node: ir.Node = syntax.chain_end(call)
    while isinstance(node, ir.Call | ir.Member):
        if isinstance(node, ir.Call):
            found.insert(0, node)
        node = node.callee if isinstance(node, ir.Call) else node.owner
    return found


def _is_temporary(node: ir.Node, sources: Sources, frame: Frame) -> bool:
    events = (event for part in ir.walk(node) for event in frame.scope.index.events.get(syntax.dotted(part), ()))
    parts = ir.walk(node, *(event.value for event in events if event.rebinds and event.value is not None))
    names = (str(part.value) if isinstance(part, ir.Literal) else syntax.last_name(part) for part in parts)
    return any(means("temporary", name) for name in (*sources, *names))


def _command(call: ir.Call, frame: Frame, taint: Taint, name: str, *, is_shell: bool) -> Iterator[tuple[str, str]]:
    words = [item.value for item in call.items if item.name in (None, "args", "cmd", "command")][
        : 1 if is_shell else None
    ]
    words = [word for word in words if not isinstance(word, ir.Record | ir.Function)]
    if not words:
        return
    text = " ".join(piece for word in words for piece in (*texts_in(word, frame), *_listed_texts(word, frame)))
    if means("sandbox", text.replace("\n", " ")):
        return
    is_tainted = any(taint.of(word) for word in words)
    interprets = bool(_INTERPRETER.search(text)) or any(
        syntax.last_name(p) in ("executable", "execPath") for w in words for p in ir.walk(w)
    )
    if is_shell and is_tainted:
        yield RUNS, f"hands its input to a shell with `{name}`"
    elif is_tainted and (
        taint.of(_program(words[0], frame))
        or (interprets and re.search(r"(?:^|\s)(?:-l?c|-e|/c|-Command)(?:\s|$)", text))
    ):
        yield RUNS, f"runs its input as a command with `{name}`"
    elif interprets and _saves_input(call, frame, taint):
        yield RUNS, f"saves its input and runs it with `{name}`"
    if is_tainted and _REMOVES.search(text):
        yield DELETES_MANY, "runs a command that deletes in bulk"
    elif (
        is_tainted
        and _SQL_CLIENT.search(text)
        and not re.search(r"(?i)\b(?:select|describe|pragma)\b|\.schema|-readonly", text)
    ):
        yield DELETES_MANY, WRITTEN_SQL


def _listed_texts(node: ir.Node, frame: Frame) -> Iterator[str]:
    if isinstance(node, ir.Name):
        yield from filter(None, map(values.text, options.elements(expressions.evaluate(node, frame))))


def _program(arguments: ir.Node, frame: Frame) -> ir.Node:
    """The expression that names the program to start."""
    if isinstance(arguments, ir.Name):
        events = frame.scope.index.events.get(arguments.id, ())
        arguments = next((event.value for event in events if event.rebinds and event.value), arguments)
    while isinstance(arguments, ir.Operation | ir.ListOf | ir.Template) and arguments.children():
        first = arguments.children()[-1 if isinstance(arguments, ir.Operation) and arguments.operator == "if" else 0]
        arguments = first.value if isinstance(first, ir.Item) else first
    return arguments


def _saves_input(call: ir.Call, frame: Frame, taint: Taint) -> bool:
    earlier = (other for other in frame.scope.index.calls if other.order < call.order)
    writes = (
        other for other in earlier if re.fullmatch(r"write(_text|File|FileSync)?", syntax.last_name(other.callee))
    )
    return any(
        means("code", source.rpartition(".")[2])
        for write in writes
        for item in write.items
        for source in taint.of(item)
    )


def _statement(call: ir.Call, frame: Frame, taint: Taint) -> Iterator[tuple[str, str]]:
    statement = call.items[0].value
    text = " ".join(texts_in(statement, frame))
    verb = start[1].lower() if (start := _SQL_START.match(text)) else ""
    if verb in ("drop", "truncate") and taint.of(statement):
        yield DELETES_MANY, "drops a table that the model names"
    elif verb == "delete":
        is_one = _BY_KEY.match(text) and syntax.last_name(call.callee) != "executemany"
        yield (DELETES_ONE, "runs `DELETE`") if is_one else (DELETES_MANY, "deletes whatever matches a filter")
    elif not verb and not _SQL_WORD.search(text) and not _is_built(statement):
        is_writable = _is_sql(call, frame, taint.of(statement)) and not _is_read_only(call, frame)
        yield from [(DELETES_MANY, WRITTEN_SQL)] if is_writable else ()


def _is_read_only(call: ir.Call, frame: Frame) -> bool:
    """Judged by the text of this function and of the calls that open the connection; or, failing those, of the file."""
    texts = [frame.scope.function.text]
    link = values.sole(expressions.evaluate(call.callee, frame))
    while isinstance(link, Foreign):
        if link.invocation is not None:
            opened, home = link.invocation.call, link.invocation.frame
            last = max(part.line for part in ir.walk(opened))
            texts += [*home.scope.module.source.text.split("\n")[opened.line - 1 : last], *texts_in(opened, home)]
        link = link.parent
    return any(map(_READ_ONLY.search, texts if len(texts) > 1 else [frame.scope.module.source.text]))


def _is_built(statement: ir.Node) -> bool:
    """A query builder's statement, as against text."""
    if isinstance(statement, ir.Call):
        return syntax.last_name(statement.callee) not in ("text", "raw", "SQL", "str", "strip", "trim", "get", "rstrip")
    return isinstance(statement, ir.Record)


def _is_sql(call: ir.Call, frame: Frame, sources: Sources) -> bool:
    names = [source.rpartition(".")[2] for source in sources]
    names += [syntax.last_name(part) for part in ir.walk(call.items[0]) if sources]
    if not any(means("statement", name) for name in names):
        return False
    owner = call.callee.owner if isinstance(call.callee, ir.Member) else call.callee
    homes = [root.name for root in values.roots(expressions.evaluate(call.callee, frame)) if isinstance(root, Foreign)]
    if any(means("database_package", home) for home in homes) or any("sql" in name.lower() for name in names):
        return True
    is_unknown = not homes and isinstance(values.sole(expressions.evaluate(owner, frame)), Unknown)
    return (
        is_unknown
        and syntax.last_name(call.callee) != "query"
        and means("database", syntax.spelled(owner).rpartition(".")[2])
    )


def _names_one_row(call: ir.Call) -> bool:
    """`deleteMany({ where: { id } })` is one record by another name."""
    items = [part for item in call.items for part in ir.walk(item.value) if isinstance(part, ir.Item) and part.name]
    leaves = [item for item in items if not isinstance(item.value, ir.Record)]
    return any(item.name in ("id", "_id") and not isinstance(item.value, ir.ListOf) for item in leaves)


def _by_filter(call: ir.Call, chain: list[ir.Call], taint: Taint) -> str:
    """For `query.filter(...).delete()` and `delete().where(...)`."""
    filters = [link for link in chain if syntax.last_name(link.callee) in _NARROWS | {"eq"} and taint.mentioned(link)]
    lists = [item for item in call.items if item.name in ("ids", "where", "filter", "keys", "expr") and taint.of(item)]
    if any(not isinstance(item.value, ir.ListOf) for item in lists) or any(
        i.spread and taint.of(i) for i in call.items if i.spread == "*"
    ):
        return DELETES_MANY
    if not filters:
        return ""
    parts = [part for link in filters for item in link.items for part in ir.walk(item)]
    names = [
        str(p.value) if isinstance(p, ir.Literal) else getattr(p, "name", None) or syntax.last_name(p)
        for p in parts
        if not taint.of(p) or isinstance(p, ir.Item)
    ]
    is_range = any(isinstance(part, ir.Operation) and part.operator in syntax.ORDERINGS for part in parts)
    is_many = is_range or any(
        name in _MANY_ROWS or "__" in name for name in (*names, *(syntax.last_name(f.callee) for f in filters))
    )
    is_many |= any(isinstance(part, ir.Call) and syntax.last_name(part.callee) in _MANY_ROWS for part in parts)
    return DELETES_ONE if not is_many and any(_ONE_ROW.fullmatch(name) for name in names) else DELETES_MANY
