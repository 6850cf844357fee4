"""Settings that point classic AutoGen at the loopback mock."""

from autogen import code_utils

from never_stops import serve

# This release pings the Docker daemon even with `use_docker=False`. The programs reach nothing but the mock.
code_utils.is_docker_running = lambda: False


def llm_config(**reply):
    endpoint = {"model": "gpt-4o", "api_key": "unused", "base_url": serve(**reply), "price": [0, 0]}
    return {"config_list": [endpoint], "cache_seed": None}
