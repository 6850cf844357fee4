# outcome: runs-on
# The model names a tool that does not exist, so no request is made.
from langchain_community.agent_toolkits import OpenAPIToolkit, create_openapi_agent
from langchain_community.tools.json.tool import JsonSpec
from langchain_community.utilities import TextRequestsWrapper

from _fakes import acts

model = acts("no_such_tool")
spec = JsonSpec(dict_={"paths": {}})
toolkit = OpenAPIToolkit.from_llm(model, spec, TextRequestsWrapper(), allow_dangerous_requests=True)
executor = create_openapi_agent(model, toolkit, max_iterations=None)  # expect: AGC002
executor.invoke({"input": "Find it."})
