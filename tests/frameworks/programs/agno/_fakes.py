"""An Agno model that talks to the loopback mock."""

from agno.models.openai import OpenAIChat

from never_stops import serve


def model(**reply):
    return OpenAIChat(id="gpt-4o", api_key="unused", base_url=serve(**reply))
