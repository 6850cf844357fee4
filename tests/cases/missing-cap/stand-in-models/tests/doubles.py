from langchain_core.language_models import BaseChatModel
from langchain_openai import ChatOpenAI


class Scripted(BaseChatModel):
    replies: list


class Recorded(ChatOpenAI):
    pass
