"""The part of editing that holds for any language with brackets and commas. Both front ends build on it."""
