"""The change after which a rescan is measured."""


def edited(path: str, text: str, name: str) -> str:
    """The text with one more function."""
    is_python = path.endswith(".py")
    return text + (
        f"\n\ndef {name}_1(x):\n    return x + 1\n" if is_python else f"\nfunction {name}_1(x) {{ return x; }}\n"
    )
