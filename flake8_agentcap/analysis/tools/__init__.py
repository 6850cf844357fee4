"""The functions that a model can call: where they are defined, what they do, and who approves them."""
