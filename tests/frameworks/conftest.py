"""Options and fixtures of the proof suite, which runs the real frameworks against a model that never stops."""

import functools
import os
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from proof_environments import Environment, InstallError, environment_names
from proof_programs import programs_of


def pytest_addoption(parser):
    group = parser.getgroup("frameworks", "proof suite")
    group.addoption(
        "--environment",
        action="append",
        metavar="PATTERN",
        help="use only the folders of programs/ that match this glob; may be repeated",
    )
    group.addoption("--newest", action="store_true", help="drop the pins, and leave out the *-old environments")


def _selected(config):
    names = environment_names()
    patterns = config.getoption("environment", None) or ["*"]
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            raise pytest.UsageError(f"no environment matches {pattern!r}; there are: {', '.join(names)}")
    if config.getoption("newest", False):
        names = [name for name in names if not name.endswith("-old")]
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]


def pytest_generate_tests(metafunc):
    for argument in {"program", "fixable_program"}.intersection(metafunc.fixturenames):
        programs = [program for name in _selected(metafunc.config) for program in programs_of(name)]
        if argument == "fixable_program":
            programs = [program for program in programs if program.fixable]
        metafunc.parametrize(argument, programs, ids=[program.name for program in programs])


@pytest.fixture(scope="session")
def environment(pytestconfig):
    """A function from a name to that `Environment`, installed. It skips the test if the options leave the name out."""
    root = Path(os.environ.get("AGENTCAP_PROOF_ENVS") or Path(__file__).parents[2] / ".tox" / "proof").resolve()

    @functools.cache
    def install(name):
        found = Environment.named(name, root, pytestconfig.getoption("newest", False))
        try:
            found.install()
        except InstallError as error:
            return error  # Returned, so that it is cached and the install is tried once.
        return found

    def installed(name):
        if name not in environment_names():
            pytest.fail(f"programs/{name} has no manifest")
        if name not in _selected(pytestconfig):
            pytest.skip(f"{name} is not selected")
        found = install(name)
        if isinstance(found, InstallError):
            pytest.fail(str(found), pytrace=False)
        return found

    return installed


@pytest.fixture(scope="session")
def run_of(environment):
    """A function from a program to its `Run`. Each program runs once, however many tests ask."""

    @functools.cache
    def run(program):
        return environment(program.environment).run(program.path, hard_stop=program.hard_stop, timeout=program.timeout)

    return run
