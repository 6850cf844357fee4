"""The ways to name an npm package together with its version. Both import resolution and versions read them."""

import re
from typing import NamedTuple

_HOSTS = (
    r"esm\.sh(?:/v\d+|/stable)?",
    r"esm\.run",
    r"cdn\.skypack\.dev",
    r"(?:cdn|fastly)\.jsdelivr\.net/npm",
    r"(?:esm\.)?unpkg\.com",
    r"jspm\.dev(?:/npm(?=:))?",
    r"ga\.jspm\.io/npm(?=:)",
)
_PUBLISHED = re.compile(
    rf"(?:npm:/?|(?P<url>https?://(?:{'|'.join(_HOSTS)})[/:]\*?))"
    r"(?P<package>(?:@[\w.-]+/)?[\w.-]+)(?:@(?P<range>[^/?&#]*))?(?P<path>/[^?#]*)?(?:[?&#].*)?"
)
# What a CDN serves for the package itself.
_ENTRY_FILE = re.compile(r"(?:/dist)?(?:/index\.m?js)?(?:/\+esm)?/?$")


class Published(NamedTuple):
    package: str
    range: str  # empty where none is written
    path: str  # within the package, with its opening slash

    @property
    def module(self) -> str:
        return self.package + self.path


def published(text: str) -> Published | None:
    """`npm:ai@5/rsc` as an import or as an alias, or the URL of a package on a CDN."""
    if (found := _PUBLISHED.fullmatch(text)) is None:
        return None
    package, version, path = found["package"], found["range"] or "", found["path"] or ""
    if found["url"]:
        from urllib.parse import unquote

        return Published(package, unquote(version), _ENTRY_FILE.sub("", path))
    return Published(package, version, path)


def split_package(specifier: str) -> tuple[str, str]:
    """A package's name and the path within it."""
    steps = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(steps[:length]), "/".join(steps[length:])
