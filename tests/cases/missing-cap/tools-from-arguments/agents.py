from agno.agent import Agent
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, SummarizationMiddleware, before_model

from shop import db, model, search

Agent(model=model, db=db, instructions="Chat.", markdown=True, add_history_to_context=True).run("Hi")
Agent(model=model, db=db, enable_agentic_memory=False).run("Hi")
Agent(model=model, db=db, enable_agentic_memory=True).run("Hi")  # expect: AGC001
Agent(model=model, option_of_a_later_release=db).run("Hi")  # expect: AGC001


@before_model
def logs(state, runtime):
    print(state)


class Adds(AgentMiddleware):
    def wrap_model_call(self, request, handler):
        return handler(request.override(tools=[search]))


create_agent(model, middleware=[logs, SummarizationMiddleware(model)]).invoke({})
create_agent(model, middleware=[Adds()]).invoke({})  # expect: AGC001
