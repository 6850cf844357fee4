"""The calls that may be something in the catalog. They are found by name, so most functions are never lowered."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis import uses
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.data_files import data_files
from flake8_agentcap.catalog.model import Described, Entry, Framework
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.inference import calls, classes, expressions, values
from flake8_agentcap.semantic.inference.values import ClassValue, External, Unknown
from flake8_agentcap.semantic.program import Mention, Program, memoized, project_wide, readable, rough_project_wide
from flake8_agentcap.semantic.references import References
from flake8_agentcap.semantic.scopes import Scope


def calls_named(top: Scope, names: Iterable[str] | None) -> Iterator[tuple[ir.Call, Scope]]:
    """The calls whose callee ends in one of the names or in no name; with None, every call."""
    wanted = None if names is None else frozenset(names)
    for scope in top.within(wanted) if wanted != frozenset() else ():
        for call in (*scope.index.calls, *scope.index.handed_calls):
            if wanted is None or (name := syntax.last_name(call.callee)) in wanted or not name:
                yield call, scope


@project_wide
def frameworks(program: Program) -> list[Framework]:
    """Those that the project shows a sign of."""
    if not program.selects:
        return program.catalog.frameworks
    names = program.index.project_frameworks.union(
        program.catalog.own_frameworks, *map(program.index.frameworks, program.outside)
    )
    return [framework for framework in program.catalog.frameworks if framework.name in names]


def forms_of(spec: Described) -> Iterator[str]:
    return (form for pattern in (*spec.calls, *spec.endings) for form in patterns.expanded(pattern))


@rough_project_wide
def catalog_names(program: Program) -> frozenset[str]:
    """The last names under which the project may call something in the catalog, or run it: its own ones too."""
    return _catalog_names(program) if program.outside else program.index.fact("names", partial(_catalog_names, program))


def _catalog_names(program: Program) -> frozenset[str]:
    names: set[str] = set()
    for framework in frameworks(program):
        for spec in (*framework.entry, *framework.tool, *framework.unsafe):
            made = {name for form in forms_of(spec) for name in _spelled(program, patterns.last_name(form))}
            is_recognised = isinstance(spec, Entry) and spec.recognised_by is not None
            names |= made.union(spec.runs if isinstance(spec, Entry) and (made or is_recognised) else ())
    for form, factory in data_files().factories.rows():
        if any(factory.module.startswith(framework.modules) for framework in frameworks(program)):
            names.add(patterns.last_name(form))
    names |= _builders(entry for framework in frameworks(program) for entry in framework.entry)
    known = catalog_names(program.shared) if program.outside else frozenset()
    return frozenset(names | known | aliases(program, [(name,) for name in names | known]))


def _spelled(program: Program, pattern: str) -> set[str]:
    """The project's words that a name with wildcards can stand for."""
    outside = (word for path in program.outside for word in program.index.words(path))
    if "*" in pattern:
        return {word for word in (*program.index.vocabulary(pattern), *outside) if patterns.matches([pattern], word)}
    is_held = program.index.holders(pattern) or any(pattern in program.index.words(path) for path in program.outside)
    return {pattern} if is_held else set()


def aliases(program: Program, names: Iterable[tuple[str, ...]]) -> set[str]:
    """The variables, fields and subclasses that hold what a name stands for. Each comes with words of its file."""
    references = References(program, partial(call_graph.plain_callers, program))
    sites = references.follow(start for words in sorted(names) for start in _held(program, *words))
    return (references.names | {syntax.last_name(site.call.callee) for site in sites if site.kind == "call"}) - {""}


def _held(program: Program, name: str, *words: str) -> Iterator[Mention]:
    """Where the name stands for a framework's function or class that is not called there, or makes a callable."""
    is_anywhere = program.catalog.describes(f"global.{name}") or _makes_a_callable(program, name)
    for scope in readable(program.modules_naming(name, *words, usage=None if is_anywhere else Usage.HOLDS), [name]):
        for node in scope.mentions.get(name, ()):
            if syntax.is_target(node) or (isinstance(node.parent, ir.Member) and node.parent.name != "bind"):
                continue
            if isinstance(node, ir.Name) and (home := scope.declaring(node.id)) and home.outer is not None:
                continue  # whatever gave a local variable its value is followed itself
            frame = program.context().frame(scope)
            if node.parent is None or not syntax.is_callee(node):
                known = (found.name for found in _externals(expressions.evaluate(node, frame)))
                yield from [(node, scope)] if any(map(program.catalog.describes, known)) else ()
            elif _makes_a_callable(program, name):
                made = uses.objects(expressions.evaluate(node.parent, frame), frame)
                yield from [(node.parent, scope)] if any("__call__" in use.spec.runs for use in made) else ()


def _makes_a_callable(program: Program, name: str) -> bool:
    entries = [entry for framework in frameworks(program) for entry in framework.entry if "__call__" in entry.runs]
    return bool(entries) and (name in _builders(entries) or name not in program.catalog.run_methods)


def _builders(entries: Iterable[Entry]) -> set[str]:
    """The methods that give an agent which is run by calling it."""
    return {name for entry in entries if "__call__" in entry.runs for name in entry.chain}


def _externals(value: values.Value) -> Iterator[External]:
    for root in values.roots(value):
        bases = classes.lineage(root)[1] if isinstance(root, ClassValue) else [root]
        yield from (base for base in bases if isinstance(base, External))


@memoized
def framework_calls(program: Program, top: Scope) -> list[tuple[ir.Call, Scope]]:
    """A module's calls that may be something in the catalog, or run it."""
    return list(catalogued(program, calls_named(top, catalog_names(program) if program.selects else None)))


def catalogued(program: Program, found: Iterable[tuple[ir.Call, Scope]]) -> Iterator[tuple[ir.Call, Scope]]:
    """Leaves out the calls that surely have nothing to do with a framework."""
    catalog = program.catalog
    for call, scope in found:
        name = syntax.last_name(call.callee)
        may_run = name in catalog.run_methods or catalog.entry_endings.has_last_name(name)
        for target, _ in calls.targets(call, program.context().frame(scope)):
            is_known = any(catalog.is_framework(base.name) for base in _externals(target))
            if is_known or (isinstance(target, Unknown) and may_run):
                yield call, scope
                break
