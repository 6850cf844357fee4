"""`--fix` and `--diff`: from the fix that a finding carries to the bytes of the user's file."""
