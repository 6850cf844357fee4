"""The modules that a dynamic import loads."""


def within_package(module: str, package: str) -> str:
    """The name that `importlib.import_module(module, package)` loads."""
    name = module.lstrip(".")
    if name == module or not package:
        return module
    base = package.rsplit(".", len(module) - len(name) - 1)[0]
    return f"{base}.{name}" if name else base
