"""From a file's bytes to its code."""

from __future__ import annotations

import re

from flake8_agentcap.frontend import Unreadable, decoded_as
from flake8_agentcap.source import Source, as_code, unicode_codec
from js_bridge.components import COMPONENT_SUFFIXES, scripts_only
from js_bridge.limits import MAX_CHARACTERS

_SAMPLE_CHARACTERS = 8192
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def decode(data: bytes) -> tuple[str, str]:
    return decoded_as(unicode_codec(data), data)


def source_of(path: str, text: str) -> Source:
    # A `.ts` file may be a video. A few control characters are no proof: strings in real code hold them.
    sample = text[:_SAMPLE_CHARACTERS]
    if len(_CONTROL.findall(sample)) > max(len(sample) // 25, 2):
        raise Unreadable("it holds binary data, not text")
    text = as_code(text)
    if path.lower().endswith(COMPONENT_SUFFIXES):
        check_size(text)
        text = scripts_only(text)
    return Source(path, text)


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"it has {len(text):,} characters, above the limit of {MAX_CHARACTERS:,}")
