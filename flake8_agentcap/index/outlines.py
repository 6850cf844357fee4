"""A file's outline from its IR, where its front end's quicker way cannot tell."""

from flake8_agentcap import ir
from flake8_agentcap.frontend import Outline
from flake8_agentcap.words import words_in

_IMPORTS = frozenset({"import", "require", "import_module", "__import__"})


def outline_of(module: ir.Module) -> Outline:
    # A loader can have any name, and these two make one.
    enters_all = not words_in(module.source.text).isdisjoint({"createRequire", "Function"})
    modules = dict.fromkeys(module.star_modules)
    pending = [module.top]
    while pending:
        for node in ir.walk(*pending.pop().lower().statements):
            if isinstance(node, ir.Import):
                modules[node.module] = None
                if node.name is not None and module.exports is None:
                    modules[node.module + ("" if node.module.endswith(".") else ".") + node.name] = None
            elif isinstance(node, ir.Function) and (enters_all or not _IMPORTS.isdisjoint(words_in(node.text))):
                pending.append(node)
    return Outline(tuple(modules), tuple(module.star_modules))
