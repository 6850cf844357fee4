# outcome: stops 2
from autogen import ConversableAgent
from autogen.agentchat import initiate_group_chat
from autogen.agentchat.group.patterns import RoundRobinPattern

from _fakes import llm_config

writer = ConversableAgent("writer", llm_config=llm_config(), human_input_mode="NEVER")
critic = ConversableAgent("critic", llm_config=llm_config(), human_input_mode="NEVER")
initiate_group_chat(RoundRobinPattern(writer, [writer, critic]), "Go.", max_rounds=3)
