"""The JavaScript and TypeScript front end. Importing it is cheap: tree-sitter loads on the first parse."""

from js_bridge.front_end import JavaScriptFrontEnd

__all__ = ["JavaScriptFrontEnd"]
