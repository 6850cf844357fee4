"""From libcst's tree to the IR."""
