"""From tree-sitter's syntax to the IR. Importing a module here registers its handlers with `Context`."""

from js_bridge.lowering import classes, control_flow, declarations, expressions, functions, literals
from js_bridge.lowering.modules import lower_module

__all__ = ["classes", "control_flow", "declarations", "expressions", "functions", "literals", "lower_module"]
