"""The content of the project's JSON, YAML and TOML files, where the source shows which one is loaded.

A file becomes a module that holds one literal, so its values are ordinary ones and have places.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.data_files import data_files
from flake8_agentcap.semantic import data_formats, syntax
from flake8_agentcap.semantic.inference import arguments, classes, expressions, file_paths, members, values
from flake8_agentcap.semantic.inference.values import ABSENT, BoundExpr, External, Invocation, Mapping, Unknown, Value
from flake8_agentcap.semantic.scopes import Scope

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame

_SCOPE = "data file"  # with a path, the key of its scope among the program's answers
_PATH_READERS = ("open", "read_text", "read_bytes")
_SAME_CONTENT = ("read", "decode", "toString", "text", "strip", "trim")


def loaded(callee: External, invocation: Invocation) -> Value | None:
    """The result of a call such as `json.load(file)`; None for any other call, or where the file is not shown."""
    for loader in data_files().loaders.find(callee.name):
        given = callee.parent if loader.takes == "receiver" else arguments.argument(invocation, None, 0)
        path = given and (file_paths.path_of(given) if loader.takes == "path" else _file_behind(given))
        if path and not _is_polled(invocation):
            return _content(path, loader.format, invocation.frame)
    return None


def imported(module: str, frame: Frame) -> Value | None:
    """A JavaScript import of a data file. The content is also the module's default export."""
    path = frame.context.program.project.resolve_data(module, frame.scope.path)
    if path is None or (format := data_files().imports.get(os.path.splitext(path)[1])) is None:
        return None
    content = _content(path, format, frame)
    return values.Updated(content, "default", content) if isinstance(content, Mapping) else content


def constructor(callee: External, invocation: Invocation) -> tuple[External, Invocation] | None:
    """For a call that builds an object from a file: the class, called with what the file says."""
    if (factory := data_files().factories.first(callee.name)) is None:
        return None
    path = file_paths.path_of(arguments.argument(invocation, factory.argument, 0))
    content = path and _content(path, "yaml", invocation.frame)
    if not isinstance(content, Mapping):
        return None
    named = members.get(content, factory.class_key)
    name = factory.classes[0] if named is ABSENT else (values.text(named) or "").removeprefix(f"{factory.module}.")
    if name not in factory.classes:
        return None
    record = content.record
    call = ir.Call(record.line, record.column, ir.Name(record.line, record.column, name), record.items)
    return External(f"{factory.module}.{name}"), Invocation(call, content.frame)


def field(kind: values.ClassValue, key: str) -> Value | None:
    """A field that a decorator of the class fills from a file."""
    if (spec := data_files().fields.get(key)) is None:
        return None
    for owner in classes.lineage(kind)[0]:
        marks = (values.sole(expressions.evaluate(mark, owner.frame)) for mark in owner.node.decorators)
        if any(isinstance(mark, External) and patterns.matches(spec.decorators, mark.name) for mark in marks):
            written = classes.class_attribute(owner, key)
            if (path := spec.default if written is ABSENT else file_paths.path_of(written)) is None:
                return Unknown(f"the source does not show which file `{key}` is read from")
            return _content(os.path.join(os.path.dirname(owner.frame.scope.path), path), "yaml", owner.frame)
    return None


def holds(expr: BoundExpr) -> bool:
    """Whether it is written in a data file, and not in code."""
    return (_SCOPE, expr.frame.scope.path) in expr.frame.context.program.answers


def _file_behind(content: Value) -> str | None:
    """The path of an open file, or of the file that a text was read from."""
    made = values.sole(content)
    if not isinstance(made, External) or made.invocation is None:
        return None
    if patterns.matches(data_files().readers, made.name.removesuffix("()")):
        return file_paths.path_of(arguments.argument(made.invocation, "file", 0))
    method = patterns.last_name(made.name)
    if made.parent is None or method not in (*_PATH_READERS, *_SAME_CONTENT):
        return None
    return file_paths.path_of(made.parent) if method in _PATH_READERS else _file_behind(made.parent)


def _is_polled(invocation: Invocation | None) -> bool:
    """A file that a `while` loop reads again and again is expected to change."""
    while invocation is not None:
        if any(isinstance(node, ir.Loop) and node.test for node in syntax.ancestors(invocation.call)):
            return True
        invocation = invocation.frame.invocation
    return False


def _content(path: str, format: str, frame: Frame) -> Value:
    program, name = frame.context.program, os.path.basename(path)
    found = list(_texts(path, frame))
    if len(found) != 1:
        return Unknown(f"it comes from `{name}`, " + ("which several folders hold" if found else "outside the project"))
    [(path, text)] = found
    try:
        root = data_formats.parse(text, format)
    except ValueError as error:
        if len(text) <= data_formats.MAX_CHARACTERS:
            program.warnings.add(f"{path}: cannot be read, so the values in it are not used: {error}")
        return Unknown(f"it comes from `{name}`, which cannot be read")
    if (key := (_SCOPE, path)) not in program.answers:
        top = ir.Function(1, 0, "", ir.Signature(), "", lambda: ir.Body([], frozenset()))
        program.answers[key] = Scope(top, ir.Module(ir.Source(path, text), frame.scope.module.language, top))
    return expressions.evaluate(root, frame.context.frame(program.answers[key]))


def _texts(path: str, frame: Frame) -> Iterator[tuple[str, str]]:
    """The project's files that the path may name. The program may be started in its own folder, or in any above."""
    project = frame.context.program.project
    folders = project.versions.upwards(os.path.dirname(frame.scope.path))
    for candidate in dict.fromkeys(os.path.normpath(os.path.join(folder, path)) for folder in folders):
        is_inside = candidate.startswith(os.path.join(project.tree.root, ""))
        if is_inside and (text := project.tree.manifest(candidate)) is not None:
            yield candidate, text
