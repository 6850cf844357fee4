# outcome: runs-on
from langchain_community.agent_toolkits import JsonToolkit, create_json_agent
from langchain_community.tools.json.tool import JsonSpec

from _fakes import acts

model = acts("json_spec_list_keys", "data")
toolkit = JsonToolkit(spec=JsonSpec(dict_={"price": 1}))
executor = create_json_agent(model, toolkit, agent_executor_kwargs={"max_iterations": None})  # expect: AGC002
executor.invoke({"input": "Find it."})
