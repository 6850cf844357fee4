# outcome: stops
from langchain_community.agent_toolkits import create_sql_agent
from langchain_community.utilities import SQLDatabase

from _fakes import acts

db = SQLDatabase.from_uri("sqlite://")
executor = create_sql_agent(acts("sql_db_list_tables", delay=0.05), db=db, max_iterations=None, max_execution_time=1)
executor.invoke({"input": "Find it."})
