"""Which files are worth a look. Its only test of text is for a whole word; all structure comes from a parser."""
