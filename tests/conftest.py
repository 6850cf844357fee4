from support import project_fixture  # noqa: F401
