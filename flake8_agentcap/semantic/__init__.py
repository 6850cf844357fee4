"""What any analysis needs to know about a program: scopes, values, classes, calls and control flow."""
