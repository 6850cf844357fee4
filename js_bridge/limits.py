"""How much one file may ask of the front end. Past any of these it is `Unreadable`."""

MAX_CHARACTERS = 8_000_000
# Steps of the parser, which bound the memory of the tree. Typical source takes about one step a character.
MAX_PARSER_STEPS = 1_500_000
# CPU time, for the few inputs on which a single step is slow.
MAX_PARSER_SECONDS = 5
# Expressions, statements and functions within each other. Each link of `a.b().c()` and each `else if` is a level.
MAX_NESTING = 2_500
# Every function keeps the text of its body, so nested functions multiply the size of a file.
MAX_FUNCTION_CHARACTERS = 32_000_000
