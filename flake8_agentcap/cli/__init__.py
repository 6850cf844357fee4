"""The `agentcap` command."""
