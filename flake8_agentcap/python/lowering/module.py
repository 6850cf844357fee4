"""A whole file."""

from __future__ import annotations

import re

from flake8_agentcap import ir
from flake8_agentcap.python.lowering import (
    calls,
    containers,
    control,
    definitions,
    expressions,
    literals,
    patterns,
    statements,
)
from flake8_agentcap.python.lowering.walk import Rules, Walk
from flake8_agentcap.python.parser import Parser

RULES = Rules(
    {
        **calls.EXPRESSIONS,
        **containers.EXPRESSIONS,
        **definitions.EXPRESSIONS,
        **expressions.EXPRESSIONS,
        **literals.EXPRESSIONS,
    },
    {**control.STATEMENTS, **definitions.STATEMENTS, **patterns.STATEMENTS, **statements.STATEMENTS},
)
# A function can create a variable of the module, and its body may never be parsed.
_GLOBAL = re.compile(r"global(?<=[ \t]global)[ \t]++(\w++(?:[ \t]*+,[ \t]*+\w++)*+)[ \t]*+(?:[#;]|$)", re.MULTILINE)


def lower_module(source: ir.Source) -> ir.Module:
    return lower_with(Walk(Parser(source), RULES))


def lower_with(walk: Walk) -> ir.Module:
    source = walk.parser.source
    top = definitions.lower_outermost(walk, [], walk.parser.skeleton())
    declared = [name.strip() for names in _GLOBAL.findall(source.text) for name in names.split(",")]
    body = top._replace(locals=top.locals.union(declared))
    function = ir.Function(1, 0, "", ir.Signature(), source.text, lambda: body)
    damaged = [(line, line) for line in source.blanked]
    return ir.Module(source, "python", function, star_modules=walk.star_modules, damaged=damaged)
