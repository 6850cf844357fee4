# outcome: stops 3
import pandas
from langchain_experimental.agents import create_pandas_dataframe_agent

from _fakes import acts

model = acts("python_repl_ast", "len(df)")
frame = pandas.DataFrame({"price": [1, 2]})
executor = create_pandas_dataframe_agent(model, frame, allow_dangerous_code=True, max_iterations=3)  # expect: AGC104
executor.invoke({"input": "Find it."})
