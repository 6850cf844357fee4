"""Settings that point classic AutoGen at the loopback mock."""

from never_stops import serve


def llm_config(**reply):
    endpoint = {"model": "gpt-4o", "api_key": "unused", "base_url": serve(**reply), "price": [0, 0]}
    return {"config_list": [endpoint], "cache_seed": None}
