# outcome: runs-on
from langchain_community.agent_toolkits import create_sql_agent
from langchain_community.utilities import SQLDatabase

from _fakes import acts

db = SQLDatabase.from_uri("sqlite://")
executor = create_sql_agent(acts("sql_db_list_tables"), db=db, max_iterations=None)  # expect: AGC002
executor.invoke({"input": "Find it."})
