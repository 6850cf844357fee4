"""A file's edits, made in passes. A pass parses the text once, and edits that would touch wait for the next."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from flake8_agentcap.editing.draft import Change, Draft
from flake8_agentcap.editing.editor import Editor, Prepare
from flake8_agentcap.frontend import TextEdit, Uneditable, Unreadable
from flake8_agentcap.verdict import OptionEdit

MAX_PREPARATIONS = 12
EditorAt = Callable[[int, OptionEdit], Editor[Any]]  # from the offset of the edit's node


def make_edits(
    text: str, edits: Sequence[OptionEdit], editors_for: Callable[[str], EditorAt], still_parses: Callable[[str], bool]
) -> list[TextEdit]:
    passes = _Passes(Draft(text), editors_for, [edit for edit in edits if edit.value is None])
    try:
        # Removals come last, so that a level is not dropped and then written anew.
        passes.make([edit for edit in edits if edit.value is not None])
        passes.make([edit for neighbours in passes.removals.values() for edit in neighbours])
        if passes.failures:
            raise Uneditable(next(iter(passes.failures.values())), passes.failures)
        if not still_parses(passes.draft.text):
            raise Uneditable("the changed code would not parse")
    except Unreadable as error:
        is_changed = passes.draft.text != text
        raise Uneditable("the changed code would not parse" if is_changed else error.cause) from None
    except RecursionError:
        raise Uneditable("the code is too deeply nested") from None
    return passes.draft.text_edits()


def _holder(edit: OptionEdit) -> Hashable:
    """Equal for options that stand side by side."""
    return edit.kind, edit.line, edit.column, tuple((step.name, step.position) for step in edit.steps[:-1])


class _Passes:
    def __init__(self, draft: Draft, editors_for: Callable[[str], EditorAt], removals: list[OptionEdit]) -> None:
        self.draft, self._editors_for = draft, editors_for
        self.removals: dict[Hashable, list[OptionEdit]] = {}
        for edit in removals:
            self.removals.setdefault(_holder(edit), []).append(edit)
        self.failures: dict[OptionEdit, str] = {}
        self._preparations: Counter[OptionEdit] = Counter()

    def make(self, edits: Sequence[OptionEdit]) -> None:
        pending = list(dict.fromkeys(edits))
        while pending:
            editor_at, taken = self._editors_for(self.draft.text), _Taken()
            pending = [edit for edit in pending if not self._is_settled(edit, editor_at, taken)]
            self.draft.apply(taken.changes)

    def _is_settled(self, edit: OptionEdit, editor_at: EditorAt, taken: _Taken) -> bool:
        """False if the edit needs a further pass."""
        if (edit.line, edit.column) in taken.nodes:
            return False
        taken.nodes.add((edit.line, edit.column))
        neighbours = self.removals.get(_holder(edit), []) if edit.value is not None else []
        try:
            if (offset := self.draft.offset_of(edit.line, edit.column)) is None:
                raise Uneditable("the code to change is no longer there")
            if self._preparations[edit] >= MAX_PREPARATIONS:
                raise Uneditable("it takes too many changes")
            editor = editor_at(offset, edit)
            renaming = editor.renaming(neighbours[0].steps[-1]) if neighbours else None
            is_made = taken.add(renaming or editor.changes())
        except Prepare as preparation:
            self._preparations[edit] += taken.add(preparation.changes)
            return False
        except Uneditable as error:
            self.failures[edit] = str(error)
            return True
        if is_made and renaming:
            del neighbours[0]
        return is_made


class _Taken:
    """The changes of one pass."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.nodes: set[tuple[int, int]] = set()  # each gets one edit in a pass
        self._spans: list[tuple[int, int]] = []

    def add(self, changes: Sequence[Change]) -> bool:
        """False, and nothing is added, where one of them touches an earlier change."""
        if any(self._touches(change) for change in changes):
            return False
        self.changes += changes
        for change in changes:
            insort(self._spans, change[:2])
        return True

    def _touches(self, change: Change) -> bool:
        index = bisect_left(self._spans, change[:2])
        near = self._spans[max(index - 1, 0) : index + 1]
        return any(start <= change.end and change.start <= end for start, end in near)
