"""What is wrong with a suppression (AGC902)."""

from collections.abc import Collection, Iterator

from flake8_agentcap.settings import CODES, Settings, suggestion
from flake8_agentcap.suppression.directives import Directive, Directives
from flake8_agentcap.verdict import Finding, Place, Verdict

CODE = "AGC902"
Silenced = Collection[tuple[int, str]]  # each directive's line, with a code that it silenced


def audit(directives: Directives, silenced: Silenced | None, settings: Settings) -> Iterator[Finding]:
    """`silenced` is None where the file was not checked whole, so that nothing shows a directive to be idle."""
    for directive, comment in directives.written:
        ours = tuple(code for code in directive.codes if not directive.is_noqa or code.upper().startswith("AGC"))
        if directive.is_noqa and not ours:
            continue
        directive = directive._replace(codes=ours)
        if not directive.is_noqa and not directives.stands_alone(comment):
            fault = "silences nothing here; put it on its own line, above the statement"
        else:
            fault = _unknown(directive) or _idle(directive, silenced, settings) or _unexplained(directive)
        if fault:
            form = "noqa" if directive.is_noqa else "agentcap: ignore"
            cell, line = directives.source.locate(directive.line)
            width = len(comment.text.partition("\n")[0])
            place = Place(directives.source.path, line, comment.start[1] + 1, cell, width)
            yield Finding(place, CODE, f"this `{form}` {fault}", "", Verdict.SAFE, f"{form}:{','.join(ours)}")


def _meant(directive: Directive, written: str) -> list[str]:
    return [code for code in CODES if directive._replace(codes=(written,)).names(code)]


def _unknown(directive: Directive) -> str:
    if not directive.codes:
        return "names no code; write one in brackets, as in `ignore[AGC001]`"
    unknown = next((written for written in directive.codes if not _meant(directive, written)), None)
    return "" if unknown is None else f"names the unknown code {unknown!r}; {suggestion(unknown, CODES)}"


def _idle(directive: Directive, silenced: Silenced | None, settings: Settings) -> str:
    for written in directive.codes if silenced is not None else ():
        # One for a rule that is off may be needed when the rule is on.
        codes = [code for code in _meant(directive, written) if settings.enables(code) and code != CODE]
        if codes and not any((directive.line, code) in (silenced or ()) for code in codes):
            return f"silences no {written}; remove {'that code' if directive.codes[1:] else 'it'}"
    return ""


def _unexplained(directive: Directive) -> str:
    return "" if directive.reason else "gives no reason; write one after the codes"
