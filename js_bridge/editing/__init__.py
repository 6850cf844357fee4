"""From an `OptionEdit` to the smallest change of the text that makes it."""
