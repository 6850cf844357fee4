"""Settings that point ag2 at the loopback mock."""

from ag2.config import OpenAIConfig

from never_stops import serve


def config(arguments=None):
    return OpenAIConfig("gpt-4o", api_key="unused", base_url=serve(arguments=arguments))
