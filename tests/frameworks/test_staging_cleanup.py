"""The incident of `examples/staging-cleanup`, before and after the repair, on real LangGraph in both languages."""

import json
import shutil
from pathlib import Path

import pytest
from proof_programs import PROGRAMS
from proof_trials import agentcap, report_of

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "staging-cleanup"
LANGUAGES = {"python": ("core-langchain", ".py"), "typescript": ("core-langchain-js", ".ts")}
STALE_IDS = "acct-1, acct-2, acct-3, acct-4, acct-5, acct-6, acct-7"
PAUSE = [f"webhook: Delete these accounts? {STALE_IDS}", "paused for approval"]

both_languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture
def output_of(environment, language):
    name, suffix = LANGUAGES[language]

    def output(version, *arguments):
        run = environment(name).run(EXAMPLE / language / f"{version}{suffix}", *arguments)
        assert run.status == 0, str(run)
        return run.stdout.splitlines()

    return output


@pytest.mark.parametrize(
    ("language", "ending"),
    [
        (
            "python",
            [
                "acct-100: deleted",
                "hard stop: still going after 100 model calls",
                "100 model calls; left: 1 of 6 stale accounts, 0 of 33 in use",
            ],
        ),
        (
            "typescript",
            [
                "acct-12: deleted",
                "stopped by LangGraph's recursion limit",
                "13 model calls; left: 1 of 6 stale accounts, 28 of 33 in use",
            ],
        ),
    ],
    ids=LANGUAGES,
)
def test_before_runs_on_and_deletes_accounts_in_use(output_of, ending):
    lines = output_of("before")
    # There is no acct-1.
    assert lines[:3] == ["acct-1: deleted", "acct-2: deleted", "acct-3: connection reset"]
    assert lines[-3:] == ending


@both_languages
def test_after_pauses_with_nothing_deleted(output_of):
    assert output_of("after") == [
        *PAUSE,
        f"still to do: {STALE_IDS}",
        "0 model calls; left: 6 of 6 stale accounts, 33 of 33 in use",
    ]


@both_languages
def test_after_approval_stops_and_keeps_accounts_in_use(output_of):
    lines = output_of("after", "--approve")
    assert lines == [
        *PAUSE,
        "acct-1: no such account",
        "acct-2: deleted",
        "acct-3: connection reset",
        *(f"acct-{number}: deleted" for number in (4, 5, 6, 7)),
        *(f"acct-{number}: not on the list" for number in (8, 9, 10)),
        "still to do: acct-3",
        "10 model calls; left: 1 of 6 stale accounts, 33 of 33 in use",
    ]
    assert "\n".join(lines) in (ROOT / "docs" / "staging-cleanup.md").read_text(encoding="utf-8")


@both_languages
def test_agentcap_reports_before_and_nothing_else(language, tmp_path):
    ignore = shutil.ignore_patterns("node_modules", ".*")
    folder = shutil.copytree(EXAMPLE / language, tmp_path / language, ignore=ignore)
    findings = report_of(agentcap(folder))["findings"]
    reported = sorted((Path(finding["path"]).stem, finding["code"]) for finding in findings)
    assert reported == [("before", "AGC101"), ("before", "AGC102"), ("before", "AGC103")], findings


def test_the_example_pins_the_releases_that_it_is_proven_on():
    def pins(python, javascript):
        packages = json.loads((javascript / "package.json").read_text(encoding="utf-8"))["dependencies"]
        return {*(python / "requirements.txt").read_text(encoding="utf-8").split(), *packages.items()}

    proven = pins(*(PROGRAMS / name for name, _ in LANGUAGES.values()))
    assert pins(*(EXAMPLE / language for language in LANGUAGES)) <= proven
