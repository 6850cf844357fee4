"""What a user installs: the wheel, built from the source distribution, away from the checkout."""

import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from support import FLAKE8_OPTIONS, PY_UNCAPPED, ROOT, TS_UNCAPPED, finding_lines


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def test_the_wheel_holds_both_packages_and_nothing_else(wheel):
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = (path for package in ("flake8_agentcap", "js_bridge") for path in (ROOT / package).rglob("*"))
    assert shipped == {
        path.relative_to(ROOT).as_posix() for path in sources if path.suffix in (".py", ".toml", ".typed")
    }


def test_both_entry_points_run_from_an_installed_wheel(wheel, project, tmp_path):
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    python = home / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", "--no-compile", wheel)
    # Borrow the dependencies, to need no network.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    borrowed = tmp_path / "borrowed"
    borrowed.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "agentcap" not in entry.name and entry.name != "js_bridge":
            (borrowed / entry.name).symlink_to(entry)
    (packages / "borrowed.pth").write_text(str(borrowed))

    project.write({"job.py": PY_UNCAPPED, "job.ts": TS_UNCAPPED})
    from_command = finding_lines(run(home / "bin" / "agentcap", status=1))
    assert [line.split()[:2] for line in from_command] == [["job.py:2:8:", "AGC002"], ["job.ts:2:1:", "AGC001"]]
    assert finding_lines(run(python, "-m", "flake8", *FLAKE8_OPTIONS, status=1)) == from_command[:1]
    assert run(python, "-c", "import flake8_agentcap; print(flake8_agentcap.__file__)").startswith(str(packages))
