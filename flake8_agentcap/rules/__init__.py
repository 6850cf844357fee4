"""One file for each code. A rule's docstring is its page in docs/rules.md and its `--explain` text."""

from flake8_agentcap.rules.bad_suppression import bad_suppression
from flake8_agentcap.rules.excessive_cap import excessive_cap
from flake8_agentcap.rules.excessive_worst_case import excessive_worst_case
from flake8_agentcap.rules.ignored_cap import ignored_cap
from flake8_agentcap.rules.missing_cap import missing_cap
from flake8_agentcap.rules.removed_cap import removed_cap
from flake8_agentcap.rules.required_cap import required_cap
from flake8_agentcap.rules.restarted_cap import restarted_cap
from flake8_agentcap.rules.unapproved_destruction import unapproved_destruction
from flake8_agentcap.rules.unbounded_loop import unbounded_loop
from flake8_agentcap.rules.undrained_worklist import undrained_worklist
from flake8_agentcap.rules.unguarded_cycle import unguarded_cycle
from flake8_agentcap.rules.unproven_cap import unproven_cap
from flake8_agentcap.rules.unreadable_file import unreadable_file
from flake8_agentcap.rules.unsandboxed_execution import unsandboxed_execution

RULES = {
    rule.code: rule
    for rule in (
        missing_cap,
        removed_cap,
        ignored_cap,
        excessive_cap,
        restarted_cap,
        unbounded_loop,
        unproven_cap,
        required_cap,
        excessive_worst_case,
        unguarded_cycle,
        undrained_worklist,
        unapproved_destruction,
        unsandboxed_execution,
        unreadable_file,
        bad_suppression,
    )
}
