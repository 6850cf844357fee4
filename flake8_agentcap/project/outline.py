"""A file's statements and blocks, told apart by indentation alone. It may see too much, in any language."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise

from flake8_agentcap.project.words import WORD, mentions

# A line goes on with the one above if that is left open, or if it only closes a bracket or holds a comment.
_FIRST_COLUMN = r"(?<![(\[,\\=]\n)(?:/\* *+\*/ *+)?(?=[^\W\d]|[$@(\[])"
_STATEMENT = re.compile(rf"\n{_FIRST_COLUMN}")
_LINE = re.compile(rf"\n(?:([ \t]++)(?=[^\s)}}\]{{>#/*]|[#*][\w$]++\s*+[(=<])|{_FIRST_COLUMN})")
_IS_IMPORT = re.compile(r"(?:from|import)\s|export\s*(?:type\s*)?[{*]")
_DEFINITION = re.compile(
    r"(?:@.*+\n(?:[\s)].*+\n)*+)*+(?:(?:export|default|async|abstract|declare)\s++)*+"
    r"(def|class|function\*?|const|let|var|interface|type|enum)\s++([\w$]++)"
)
_BOUND = re.compile(r"(?<![\w$])(?:(?:def|class|function|as)\s++([\w$]++)|([\w$]++)\s*+(?::[^=\n]{0,100}+)?=(?![=>]))")
_IMPORTED = re.compile(r" import (\([^)]*+|[\w, ]*+)")  # within a `try` or an `if`
# What stands before an assignment's last `=`, and each further variable of a declaration.
_TARGETS = re.compile(
    r"(?:export\s++)?(?:(?:const|let|var)\s*+)?(\{[^=]{0,500}+(?==)|(?:[\w$, ()\[\]*]{1,200}+=(?!=))++)"
)
_FURTHER = re.compile(r",\s*+([\w$]++)\s*+(?::[^=\n]{0,100}+)?=(?![=>])")
_ROOT = re.compile(r"[\w$]++(?=[.\[]|[ \t]*+:)")
_CHANGED = re.compile(
    r"\n[ \t]++([\w$]++)(?:\.[\w$]++|\[[^\]\n]{0,80}+\])*?"
    r"(?:\s*+(?:\?\?|\|\|)?=(?![=>])|\.(?:append|extend|add|update|setdefault|push|set)\()"
)
_VARIABLE = re.compile(r"\n(?:(?:export )?(?:const|let|var) )?([\w$]++)(?=[ \t]*+[:=;\n])")
_SHAPELESS = [re.compile(r"\{\n[A-Za-z_$]"), re.compile(r"[};] ?(?:export ?)?(?:async )?function[ *]++[\w$]++\(")]
_GLOBAL = re.compile(r"global ([\w, ]++)")
_GIVES_VALUE = re.compile(r"return\b[ \t(]*+(?![\n;]|None\b|True\b|False\b)|return ?\(\n|yield\b")
_DECORATOR = r"@[\w$.]++(?:\([^()]*+\))?"
_MODIFIERS = rf"(?:(?:export|default|async|static|private|public|protected|override|readonly|get|{_DECORATOR})\s++)*+"
_FUNCTION = re.compile(
    rf"{_MODIFIERS}(?:(?:def|function)[\s*]++([\w$]++)"
    r"|(?:(?:const|let|var)\s++|(?:[\w$]++\.)++|#)?+([\w$]++)\s*+(?::[^=]*+=|[=:])\s*+(?:[\w$]++\(\s*+)?"
    r"(?:async\b|function\b|lambda\b|[\w$]++\s*+=>|[(<](?:.*=>|\{$|$)|(?<=useCallback\()))"
)
_METHOD = re.compile(rf"{_MODIFIERS}(?!(?:if|for|while|switch|catch|return)\b)[*#]?+([\w$]++)\s*+(?:<[^(]*+)?\(")
_HEADER_END = re.compile(r"\)\s*+(?::[^=]*)?\{\s*+$")
_BRACED_CLASS = re.compile(r"\bclass\b[^:]*$")
_MAX_SCANNED = 20_000
_MAX_LINE = 400
_MAX_SEARCHES = 200  # past so many names, one pass for all of them is cheaper


class Outline:
    def __init__(self, text: str) -> None:
        """No string in `text` may hold a line break."""
        self.text = text
        self._names: dict[int, list[str]] = {}
        self._gives: dict[int, bool] = {}
        self._changed: dict[int, set[str]] = {}
        self._places: dict[str, list[int]] = {}

    def places(self, name: str) -> list[int]:
        """Where the name stands."""
        if len(self._places) >= _MAX_SEARCHES:
            return self._all_places.get(name, [])
        if name not in self._places:
            self._places[name] = list(mentions(name, self.text))
        return self._places[name]

    @cached_property
    def _all_places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for word in WORD.finditer(self.text):
            places.setdefault(word[0], []).append(word.start())
        return places

    @cached_property
    def _statements(self) -> list[int]:
        if self.is_shapeless:
            return [0]
        starts = [0, *(found.end() for found in _STATEMENT.finditer(self.text))]
        # A decorator belongs to the definition below it.
        return [0, *(start for before, start in pairwise(starts) if self.text[before] != "@")]

    @cached_property
    def is_shapeless(self) -> bool:
        """Minified or not indented. Such a file is taken for one statement."""
        return any(pattern.search(self.text) for pattern in _SHAPELESS)

    def statement_at(self, position: int) -> int:
        """Where the top-level statement starts."""
        return self._statements[bisect_right(self._statements, position) - 1]

    def end_of(self, statement: int) -> int:
        following = bisect_right(self._statements, statement)
        return self._statements[following] if following < len(self._statements) else len(self.text)

    def is_import(self, statement: int) -> bool:
        return not self.is_shapeless and _IS_IMPORT.match(self.text, statement) is not None

    def names(self, statement: int) -> list[str]:
        """What the statement binds; "default" for a module's own value."""
        if statement not in self._names:
            self._names[statement] = self._bound(statement, self.end_of(statement))
        return self._names[statement]

    def _bound(self, start: int, end: int) -> list[str]:
        text = self.text
        if self.is_shapeless:
            return ["default", *(first or second for first, second in _BOUND.findall(text))]
        names = ["default"] if text.startswith(("export default", "module.exports"), start) else []
        if defined := _DEFINITION.match(text, start, end):
            has_more = defined[1] in ("const", "let", "var") and not self.function_at(start)
            return [*names, defined[2], *(_FURTHER.findall(text, start, end) if has_more else ())]
        if targets := _TARGETS.match(text, start, end):
            return names + WORD.findall(targets[1])
        if text.startswith(("describe", "it(", "test(", "if __name__"), start):
            return names
        end = min(end, start + _MAX_SCANNED)
        names += [root[0]] if (root := _ROOT.match(text, start)) else []
        names += [first or second for first, second in _BOUND.findall(text, start, end)]
        return names + WORD.findall(" ".join(_IMPORTED.findall(text, start, end)))

    def changed_by(self, statement: int) -> set[str]:
        """The module's variables that the statement's inner lines may store something in."""
        if statement not in self._changed:
            text, end = self.text, self.end_of(statement)
            found = self._variables.intersection(_CHANGED.findall(text, statement, end) if self._variables else ())
            self._changed[statement] = found.union(*map(WORD.findall, _GLOBAL.findall(text, statement, end)))
        return self._changed[statement]

    @cached_property
    def _variables(self) -> set[str]:
        return set(_VARIABLE.findall(f"\n{self.text}"))

    def gives_value(self, statement: int) -> bool:
        """False for a function that hands nothing to its callers."""
        if statement not in self._gives:
            defined = _DEFINITION.match(self.text, statement)
            is_function = defined is not None and defined[1] in ("def", "function")
            gives = (
                self.is_shapeless
                or not is_function
                or _GIVES_VALUE.search(self.text, statement, self.end_of(statement))
            )
            self._gives[statement] = bool(gives)
        return self._gives[statement]

    @cached_property
    def _lines(self) -> tuple[list[int], list[int]]:
        """Where each line's code starts, and the number of the line whose block it is in, or -1."""
        starts, parents, indents = [0], [-1], [0]
        for found in _LINE.finditer(self.text):
            start = found.end()
            indent, parent = start - found.start() - 1, len(starts) - 1
            while parent >= 0 and indents[parent] >= indent:
                parent = parents[parent]
            starts.append(start)
            parents.append(parent)
            indents.append(indent)
        return starts, parents

    def lines_around(self, position: int) -> Iterator[int]:
        """Where the position's line starts, and then each line that opens a block around it."""
        starts, parents = self._lines
        number = bisect_right(starts, position) - 1
        while number >= 0:
            yield starts[number]
            number = parents[number]

    def block_at(self, start: int) -> tuple[int, int]:
        """The span of the line that starts here and of the block below it. At the top level, that is the statement."""
        starts, parents = self._lines
        first = last = bisect_right(starts, start) - 1
        if parents[first] < 0:
            return start, self.end_of(self.statement_at(start))
        while last + 1 < len(starts) and parents[last + 1] >= first:
            last += 1
        return start, starts[last + 1] if last + 1 < len(starts) else len(self.text)

    def line(self, start: int) -> str:
        return self.text[start : start + _MAX_LINE].partition("\n")[0]

    def before(self, position: int) -> str:
        """The line as far as the position."""
        return self.text[max(position - _MAX_LINE, 0) : position].rpartition("\n")[2]

    def function_at(self, start: int) -> str:
        """The name of the function that seems to begin on the line that starts here, or ""."""
        line = self.line(start)
        if line.endswith("="):
            line += self.line(start + len(line) + 1)
        if found := _FUNCTION.match(line):
            return found[1] or found[2]
        if found := _METHOD.match(line):
            around = islice(self.lines_around(start), 1, 2)
            is_header = (_HEADER_END.search(line) and "function" not in line) or line.startswith("async ")
            return found[1] if is_header or any(_BRACED_CLASS.search(self.line(outer)) for outer in around) else ""
        return "default" if line.startswith("export default") and "class " not in line else ""
