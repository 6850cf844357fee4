"""What can be read of a file that has syntax errors."""

from flake8_agentcap.python.syntax_check import python_tree
from flake8_agentcap.source import Source

_MAX_ERRORS = 20


def salvaged(source: Source) -> Source | None:
    """With `...` for each statement that does not parse. Every other line keeps its place."""
    lines, blanked = source.text.split("\n"), set[int]()
    for _ in range(_MAX_ERRORS):
        try:
            python_tree(text := "\n".join(lines))
        except SyntaxError as error:
            at = min(max(error.lineno or 1, 1), len(lines)) - 1
            if at in blanked:  # it is only a part of a statement
                outer = (above for above in reversed(range(at)) if _depth(lines[above]) < _depth(lines[at]))
                at = next(outer, at)
            end = next(
                (end for end in range(at + 1, len(lines)) if _depth(lines[end]) <= _depth(lines[at])), len(lines)
            )
            lines[at:end] = [lines[at].removesuffix(lines[at].lstrip()) + "...", *[""] * (end - at - 1)]
            blanked.add(at)
        except (RecursionError, MemoryError, ValueError):
            break
        else:
            return source._replace(text=text, blanked=tuple(sorted(at + 1 for at in blanked))) if blanked else None
    return None


def _depth(line: str) -> float:
    """A blank line or a comment ends no block."""
    code = line.lstrip()
    return len(line) - len(code) if code and not code.startswith("#") else float("inf")
