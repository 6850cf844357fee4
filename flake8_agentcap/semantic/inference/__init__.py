"""Works out, on demand, what an expression may hold: through variables, objects, calls, classes and imports.

These modules call one another as the language's constructs nest, so they import each other as modules.
"""
