"""What agentcap knows about frameworks, as data: one TOML file for each framework and language."""
