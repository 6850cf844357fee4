from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel, FakeListChatModel

from shop import tools


class Gateway(BaseChatModel):
    pass


def build(model):
    return create_agent(model, tools)


def demo():
    return build(FakeListChatModel(responses=[])).invoke({})  # expect: AGC001
