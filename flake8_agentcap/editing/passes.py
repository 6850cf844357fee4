"""A fix's edits, made one after another. Each sees a fresh parse, so they cannot collide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from flake8_agentcap.editing.draft import Draft
from flake8_agentcap.editing.editor import Editor, Prepare
from flake8_agentcap.frontend import TextEdit, Uneditable, Unreadable
from flake8_agentcap.verdict import OptionEdit

MAX_PREPARATIONS = 12
EditorAt = Callable[[str, int, OptionEdit], Editor[Any]]  # from the text, and the offset of the edit's node


def make_edits(
    text: str, edits: Sequence[OptionEdit], editor_at: EditorAt, still_parses: Callable[[str], bool]
) -> list[TextEdit]:
    draft = Draft(text)
    # Removals come last, so that a level is not dropped and then written anew.
    removals = [edit for edit in edits if edit.value is None]
    try:
        for edit in edits:
            if edit.value is not None:
                neighbour = next((removal for removal in removals if _are_neighbours(removal, edit)), None)
                if _make(draft, edit, editor_at, neighbour) and neighbour is not None:
                    removals.remove(neighbour)
        for edit in removals:
            _make(draft, edit, editor_at, None)
        if not still_parses(draft.text):
            raise Uneditable("the changed code would not parse")
    except Unreadable as error:
        is_changed = draft.text != text
        raise Uneditable("the changed code would not parse" if is_changed else error.cause) from None
    except RecursionError:
        raise Uneditable("the code is too deeply nested") from None
    return draft.text_edits()


def _are_neighbours(one: OptionEdit, other: OptionEdit) -> bool:
    def holder(edit: OptionEdit) -> object:
        return edit.kind, edit.line, edit.column, [(step.name, step.position) for step in edit.steps[:-1]]

    return bool(one.steps and other.steps) and holder(one) == holder(other)


def _make(draft: Draft, edit: OptionEdit, editor_at: EditorAt, neighbour: OptionEdit | None) -> bool:
    """True if the option took its neighbour's place."""
    for _ in range(MAX_PREPARATIONS):
        offset = draft.offset_of(edit.line, edit.column)
        if offset is None:
            raise Uneditable("the code to change is no longer there")
        editor = editor_at(draft.text, offset, edit)
        try:
            renaming = None if neighbour is None else editor.renaming(neighbour.steps[-1])
            draft.apply(renaming or editor.changes())
        except Prepare as preparation:
            draft.apply(preparation.changes)
        else:
            return renaming is not None
    raise Uneditable("it takes too many changes")
