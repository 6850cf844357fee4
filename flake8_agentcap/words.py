"""The whole words of a text, comments and strings included: too many select too much, which is harmless."""

_ONLY_WORDS = bytes(byte if byte < 128 and (chr(byte).isalnum() or chr(byte) in "_$") else 32 for byte in range(256))


def words_in(text: str) -> frozenset[str]:
    """Other characters than ASCII split a word. They do so in a name that is looked for too."""
    return frozenset(text.encode("ascii", "replace").translate(_ONLY_WORDS).decode().split())
