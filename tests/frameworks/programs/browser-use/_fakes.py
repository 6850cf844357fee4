"""A model that always takes one more action, and a browser that shows an empty page."""

from browser_use import BrowserSession
from browser_use.browser.views import BrowserStateSummary
from browser_use.dom.views import SerializedDOMState
from browser_use.llm.views import ChatInvokeCompletion

from never_stops import count_call


class NeverStops:
    model = name = model_name = provider = "never-stops"
    _verified_api_keys = True

    async def ainvoke(self, messages, output_format=None, **options):
        action = {"write_file": {"file_name": "notes.md", "content": f"item {count_call()}"}}
        reply = {"evaluation_previous_goal": "", "memory": "", "next_goal": "", "action": [action]}
        return ChatInvokeCompletion(completion=output_format.model_validate(reply), usage=None)


class EmptyPage(BrowserSession):
    @property
    def cdp_client(self):
        return None

    async def start(self):
        """There is nothing to launch."""

    async def get_browser_state_summary(self, **options):
        return BrowserStateSummary(SerializedDOMState(_root=None, selector_map={}), "about:blank", "", [])
