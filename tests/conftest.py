from test_cli_support import project_fixture  # noqa: F401
