"""`--statistics`."""

from collections import Counter
from collections.abc import Sequence

from flake8_agentcap.rules import RULES
from flake8_agentcap.verdict import Finding


def statistics(findings: Sequence[Finding]) -> list[str]:
    counts = Counter(sorted(finding.code for finding in findings))
    return [f"{count:>5}  {code}  {RULES[code].name}" for code, count in counts.most_common()]
