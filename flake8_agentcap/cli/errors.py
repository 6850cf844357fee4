"""Errors that end the command with one line and status 2."""


class CommandError(Exception):
    """Wrong usage, or something named on the command line cannot be used."""


def describe(error: BaseException) -> str:
    """An unexpected exception in one line, with the spot that a bug report needs."""
    import os
    import traceback

    frames = traceback.extract_tb(error.__traceback__, limit=-1)
    where = f" ({os.path.basename(frames[0].filename)}, line {frames[0].lineno})" if frames else ""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}".removesuffix(": ") + where
