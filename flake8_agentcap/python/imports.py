"""The modules that a text may import, found without parsing it."""

import re
from functools import lru_cache

_GAP = r"(?:[ \t\f]|\\\n)"
_MAX_NAME_PARTS = 32
_PACKAGE = rf"(?:\.|{_GAP})*+(?:(?!import\b)\w++(?:{_GAP}*+\.{_GAP}*+\w++){{0,{_MAX_NAME_PARTS}}}+)?+"
_LISTED = r"(?:[\w., \t\f]++|\\\n)*+"
# Each choice starts with a literal, which lets `re` skip ahead quickly, and none backtracks.
_IMPORT = re.compile(
    rf"from(?<!\wfrom)\b({_PACKAGE}){_GAP}*+import\b{_GAP}*+(\((?:[\w\s,\\]++|#.*+)*+|{_LISTED})"
    rf"|import(?<!\wimport){_GAP}({_LISTED})"
)
_DYNAMIC_IMPORT = re.compile(
    r"""import(?:_module|__)\s*+\(\s*+(?:name\s*+=\s*+)?["']([\w.]++)["']"""
    r"""(?:\s*+,\s*+(?:package\s*+=\s*+)?["']([\w.]++)["'])?"""
)
_COMMENT = re.compile(r"#.*")
_AROUND_DOTS = re.compile(r"(?<![\s\\])[\s\\]*+\.[\s\\]*+")
_FIRST_NAME = re.compile(r"(?:^|,)[\s\\(]*+([\w.]++)")


def imported_modules(text: str) -> list[str]:
    found = [module for statement in _IMPORT.findall(text) for module in _modules_of(*statement)]
    for module, package in _DYNAMIC_IMPORT.findall(text):
        found += _with_packages(within_package(module, package))
    return list(dict.fromkeys(found))


@lru_cache(maxsize=4096)  # a project repeats its imports in file after file
def _modules_of(package: str, members: str, modules: str) -> list[str]:
    if modules:
        return [name for module in _names(modules) for name in _with_packages(module)]
    package = "".join(package.replace("\\", "").split())
    prefix = package if package.endswith(".") else f"{package}."
    return [package, *(prefix + member for member in _names(members))] if package else []


def within_package(module: str, package: str) -> str:
    """The name that `importlib.import_module(module, package)` loads."""
    name = module.lstrip(".")
    if name == module or not package:
        return module
    base = package.rsplit(".", len(module) - len(name) - 1)[0]
    return f"{base}.{name}" if name else base


def _names(listed: str) -> list[str]:
    """The names in `a, b.c as d`."""
    return _FIRST_NAME.findall(_AROUND_DOTS.sub(".", _COMMENT.sub("", listed)))


def _with_packages(module: str) -> list[str]:
    if module.startswith("."):
        return [module]
    parts = module.split(".", _MAX_NAME_PARTS)
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
