"""The byte filter: what in a file can hold a finding at all, decided from text without parsing anything."""

from __future__ import annotations

import re
from typing import NamedTuple

from flake8_agentcap.project.carriers import MAKES, Carriers
from flake8_agentcap.project.outline import may_recurse, mentions
from flake8_agentcap.project.project import Project

OPEN_LOOP = re.compile(
    r"while(?<![\w$]while)\s*\(|while (?<=[\s]while ).*[:(\\]\s*(?:#.*)?$|while .*: \w"
    r"|for(?<![\w$]for)\s*\((?![^()\n;]*\b(?:of|in)\b)|in (?:\w+\.)?(?:count|cycle|repeat)\(",
    re.MULTILINE,
)
RETRY = re.compile(r"@(?:\w+\.)?(?:retry|on_exception|on_predicate)\b")
TOOL_CALLS = re.compile(r"tool_?[cC]all|tool_?[uU]se|function_?[cC]all")
BY_NAME = re.compile(
    r"[nN]ame[\"'\]]*\s*(?:===?|\]|\)\s*\{\s*case|:\s*\n\s*case)|get\([\w.]*[nN]ame\)|(?:tool|action)\s*(?:===?|\])"
)
_STATE = re.compile(r"class \w*State\w*\b[^\0]{0,3000}?\b(?:[lL]ist|Sequence)\b|Annotation\.Root|new StateSchema")
_BINDS = re.compile(r"(?:\bas|\bclass)\s+([\w$]+)|\b([\w$]+)\s*+(?::[^=\n]*+)?=(?![=>])")
_CALL = re.compile(r"\s*(?:<[^\n()]*>)?(?:\?\.|!)?\(")
_MAX_LINE = 300
_MAX_ALIAS_LINES = 200


class Leads(NamedTuple):
    """What is worth looking for in one file."""

    calls: frozenset[str] | None = frozenset()  # callees' last names; None for any, as an agent can be called itself
    loops: bool = False
    recursion: bool = False
    dispatch: bool = False
    state: bool = False

    @property
    def is_empty(self) -> bool:
        return self.calls is not None and not any(self)


EVERYTHING = Leads(None, loops=True, recursion=True, dispatch=True, state=True)


def leads(project: Project, carriers: Carriers, path: str, *, any_loop: bool = False) -> Leads:
    text, carried = project.text(path), carriers.of(path)
    state = declares_state(text) and bool(project.importers(path, project.marks.builders))
    if not carried.names and not carried.model_spans:
        return Leads(state=state)
    tags = frozenset().union(*carried.names.values())
    makers = {name for name, own in carried.names.items() if MAKES in own}
    calls = {name for name in {*tags, *makers, *_local_aliases(makers, text)} if _is_used(name, text)}
    asking = "".join(f"\n{text[start:end]}" for start, end in carried.model_spans)
    return Leads(
        None if "__call__" in tags else frozenset(calls),
        loops=bool(OPEN_LOOP.search(asking) or RETRY.search(asking) or (any_loop and "range(" in asking)),
        recursion=may_recurse(asking),
        dispatch=bool(asking and TOOL_CALLS.search(text) and BY_NAME.search(text)),
        state=state,
    )


def _is_used(name: str, text: str) -> bool:
    """Called, or standing as a decorator or a base class."""
    return any(
        _CALL.match(text, at + len(name))
        or text[text.rfind("\n", max(at - _MAX_LINE, 0), at) + 1 : at]
        .lstrip()
        .startswith(("@", "class ", "export class "))
        for at in mentions(name, text)
    )


def _local_aliases(makers: set[str], text: str) -> set[str]:
    """What is bound on the lines that mention a maker without calling it, and from the result of calling one."""
    found: set[str] = set()
    for name in makers:
        for at in list(mentions(name, text))[:_MAX_ALIAS_LINES]:
            end = at + len(name)
            before = text[max(at - _MAX_LINE, 0) : at].rpartition("\n")[2]
            found.update(word for pair in _BINDS.findall(before) for word in pair if word)
            if not _CALL.match(text, end):
                found.update(re.findall(r"^\s*(?::|as\b)\s*([\w$]+)", text[end : end + _MAX_LINE]))
                found.update(re.findall(r"\b([\w$]+)\s*:\s*(?:[\w$]+\.)*$", before))
                found.update(
                    _bound_above(text, at) if not before.strip() or before.lstrip().startswith("return") else ()
                )
    return found


def _bound_above(text: str, position: int) -> list[str]:
    above = text[max(position - _MAX_LINE, 0) : position]
    return [word for pair in _BINDS.findall(above)[-2:] for word in pair if word] + re.findall(r"([\w$]+)\(", above)[
        -2:
    ]


def declares_state(text: str) -> bool:
    return ("State" in text or "Annotation.Root" in text) and _STATE.search(text) is not None
