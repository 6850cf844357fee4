"""Replacing a file so that it is whole at every moment."""

import os
import stat
from contextlib import suppress


def replace_file(path: str, data: bytes, *, durable: bool = True) -> None:
    """Keeps the mode and, where allowed, the owner. A link stays a link, and its target changes."""
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".agentcap-{os.urandom(6).hex()}.tmp")
    try:
        old = os.stat(target)
    except FileNotFoundError:
        old = None
    try:
        with open(temporary, "xb") as file:
            if old is not None:
                if hasattr(os, "chown"):
                    with suppress(OSError):
                        os.chown(temporary, old.st_uid, old.st_gid)
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
