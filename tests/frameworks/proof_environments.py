"""Install the real frameworks, one environment for each folder of `programs/`, and run programs in them."""

import contextlib
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from proof_processes import WarmPython, run_cold
from proof_programs import DEFAULT_HARD_STOP, DEFAULT_TIMEOUT, PROGRAMS

SUPPORT = Path(__file__).parent / "support"
MANIFESTS = ("requirements.txt", "package.json")

# A program inherits only PATH, so it sees no keys. These switch off what frameworks would still send or look up.
OFFLINE = {
    "AGNO_TELEMETRY": "false",
    "ANONYMIZED_TELEMETRY": "false",
    "AWS_EC2_METADATA_DISABLED": "true",
    "BROWSER_USE_CLOUD_SYNC": "false",
    "BROWSER_USE_VERSION_CHECK": "false",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
    "HAYSTACK_TELEMETRY_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "MASTRA_TELEMETRY_DISABLED": "1",
    "METADATA_SERVER_DETECTION": "none",
    "NODE_ENV": "production",  # or VoltAgent fetches a list of models, and keeps the process alive to do so again
    "NO_GCE_CHECK": "true",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "OTEL_SDK_DISABLED": "true",
    "PI_OFFLINE": "1",
}


class InstallError(Exception):
    pass


@dataclass(frozen=True)
class Run:
    """What a program did. `status` is None if it had to be killed at the time limit."""

    status: int | None
    calls: int
    ran_on: bool
    stdout: str
    stderr: str

    def __str__(self):
        ending = "timed out" if self.status is None else f"exit status {self.status}"
        return f"{ending} after {self.calls} model calls\n{self.stdout[-1000:]}\n{self.stderr[-3000:]}"


def environment_names():
    return sorted({manifest.parent.name for name in MANIFESTS for manifest in PROGRAMS.glob(f"*/{name}")})


def find_command(name):
    """Look beside this interpreter first, so that a virtual environment works without being activated."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    if command := shutil.which(name, path=path):
        return command
    raise InstallError(f"the proof suite needs `{name}` on PATH")


class Environment:
    """The packages that one folder of programs needs, kept under `root` between runs."""

    def __init__(self, name, root, newest=False):
        self.source = PROGRAMS / name
        self.newest = newest
        self.home = root / (f"{name}-newest" if newest else name)

    @staticmethod
    def named(name, root, newest=False):
        kind = NodeEnvironment if (PROGRAMS / name / "package.json").exists() else PythonEnvironment
        return kind(name, root, newest)

    def manifest(self):
        """The manifest's text as it is installed: without the pins, if the newest releases are wanted."""
        text = (self.source / self.manifest_name).read_text(encoding="utf-8")
        return self._unpin(text) if self.newest else text

    def install(self):
        manifest, stamp = self.manifest(), self.home / "installed"
        if not self.newest and stamp.exists() and stamp.read_text(encoding="utf-8") == manifest:
            return
        self.home.mkdir(parents=True, exist_ok=True)
        stamp.unlink(missing_ok=True)
        (self.home / self.manifest_name).write_text(manifest, encoding="utf-8")
        for command in self._install_commands():
            done = subprocess.run(command, cwd=self.home, capture_output=True, text=True, check=False)
            if done.returncode:
                raise InstallError(f"could not install {self.source.name}:\n{done.stderr[-3000:]}")
        stamp.write_text(manifest, encoding="utf-8")

    def run(self, program, *arguments, hard_stop=DEFAULT_HARD_STOP, timeout=DEFAULT_TIMEOUT):
        """Run the file `program` from a scratch copy of its folder, with an empty home, and count its model calls."""
        with tempfile.TemporaryDirectory(prefix="agentcap-proof-", ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            folder, log = scratch / "program", scratch / "calls"
            shutil.copytree(program.parent, folder, ignore=shutil.ignore_patterns("node_modules", "__pycache__", ".*"))
            shutil.copytree(SUPPORT, folder, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
            self._prepare(folder)
            log.touch()
            variables = {
                **self._variables(scratch),
                "AGENTCAP_CALL_LOG": str(log),
                "AGENTCAP_HARD_STOP": str(hard_stop),
                "PYTHONPATH": str(folder),
            }
            stdout, stderr = scratch / "stdout", scratch / "stderr"
            status = self._start(program)([program.name, *arguments], folder, variables, stdout, stderr, timeout)
            calls = len(log.read_bytes().splitlines())
            output = (path.read_text(encoding="utf-8", errors="replace") for path in (stdout, stderr))
            return Run(status, calls, calls >= hard_stop, *output)

    def warm(self):
        """A context in which `run` may start programs faster."""
        return contextlib.nullcontext()

    def _variables(self, scratch):
        return {
            **OFFLINE,
            "HOME": str(scratch),
            "LANG": "C.UTF-8",
            "NODE_COMPILE_CACHE": str(self.home / "compiled"),
            "NODE_OPTIONS": f"--import={(SUPPORT / 'loopback-only.mjs').as_uri()}",
            "PATH": os.pathsep.join([str(self.home / self.scripts), os.environ.get("PATH", os.defpath)]),
            "TMPDIR": str(scratch),
        }

    def _start(self, program):
        return functools.partial(run_cold, self.interpreter)

    def _prepare(self, folder):
        """Make the installed packages importable from `folder`, if the interpreter does not find them itself."""


class PythonEnvironment(Environment):
    manifest_name = "requirements.txt"
    interpreter = "python"
    scripts = "bin"
    _warm = None

    @contextlib.contextmanager
    def warm(self):
        with tempfile.TemporaryDirectory(prefix="agentcap-proof-", ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            support = shutil.copytree(SUPPORT, scratch / "support")
            sources = [*self.source.glob("*.py"), *support.glob("*.py")]
            variables = {**self._variables(scratch), "PYTHONPATH": str(support)}
            self._warm = WarmPython(support / "warm_start.py", sources, scratch, variables)
            try:
                yield
            finally:
                self._warm.close()
                self._warm = None

    def _start(self, program):
        # Frameworks read some variables on import, so a program that sets one needs imports of its own.
        if self._warm and self._warm.ready and b"os.environ" not in program.read_bytes():
            return self._warm.run
        return super()._start(program)

    def _unpin(self, text):
        return re.sub(r"(?m)^([\w.\[\],-]+)==[^\s;]+", r"\1", text)

    def _install_commands(self):
        uv = find_command("uv")
        yield [uv, "venv", "--no-project", "--allow-existing", "--python", sys.executable, "."]
        install = [uv, "pip", "install", "--exact", "--python", "bin/python", "-r", self.manifest_name]
        yield [*install, "--upgrade"] if self.newest else install


class NodeEnvironment(Environment):
    manifest_name = "package.json"
    interpreter = "node"
    scripts = "node_modules/.bin"

    def _unpin(self, text):
        package = json.loads(text)
        package["dependencies"] = dict.fromkeys(package["dependencies"], "latest")
        return json.dumps(package, indent=2)

    def _install_commands(self):
        action = "update" if self.newest else "install"
        yield [find_command("npm"), action, "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]

    def _prepare(self, folder):
        (folder / "node_modules").symlink_to(self.home / "node_modules")
