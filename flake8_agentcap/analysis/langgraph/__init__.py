"""State graphs: rebuilt from their builder, with their cycles, guards and work lists."""
