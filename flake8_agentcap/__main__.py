"""`python -m flake8_agentcap` is the `agentcap` command."""

from flake8_agentcap.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
