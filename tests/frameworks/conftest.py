"""Options and fixtures of the proof suite, which runs the real frameworks against a model that never stops."""

import functools
import os
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from proof_environments import Environment, InstallError, environment_names
from proof_programs import programs_of
from proof_trials import Trial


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


def _collected(session, argument):
    """The programs that the tests of this session, after `-k`, take as `argument`."""
    parameters = (item.callspec.params for item in session.items if hasattr(item, "callspec"))
    return list(dict.fromkeys(given[argument] for given in parameters if argument in given))


@pytest.fixture(scope="session")
def environment(request):
    """A function from a name to that `Environment`, installed. It skips the test if the options leave the name out."""
    root = Path(os.environ.get("AGENTCAP_PROOF_ENVS") or Path(__file__).parents[2] / ".tox" / "proof").resolve()
    installer = ThreadPoolExecutor(1)

    @functools.cache
    def start_install(name):
        found = Environment.named(name, root, request.config.getoption("newest", False))
        return found, installer.submit(found.install)

    def installed(name):
        if name not in environment_names():
            pytest.fail(f"programs/{name} has no manifest")
        if name not in _selected(request.config):
            pytest.skip(f"{name} is not selected")
        found, install = start_install(name)
        if isinstance(install.exception(), InstallError):
            pytest.fail(str(install.exception()), pytrace=False)
        install.result()
        return found

    # Later environments download while the programs of earlier ones run.
    for program in _collected(request.session, "program"):
        start_install(program.environment)
    yield installed
    installer.shutdown(cancel_futures=True)


@pytest.fixture(scope="session")
def trial_of(request, environment, tmp_path_factory):
    """A function from a program to the `Trial` of its environment. Each program runs once, however many tests ask."""

    @functools.cache
    def trial(name):
        programs, to_fix = (
            [program for program in _collected(request.session, argument) if program.environment == name]
            for argument in ("program", "fixable_program")
        )
        return Trial(environment(name), programs, to_fix, tmp_path_factory.mktemp(name))

    return lambda program: trial(program.environment)
