# outcome: runs-on
import io

from langchain_experimental.agents import create_csv_agent

from _fakes import acts

model = acts("python_repl_ast", "len(df)")
prices = io.StringIO("price\n1\n")
executor = create_csv_agent(model, prices, allow_dangerous_code=True, max_iterations=None)  # expect: AGC002, AGC104
executor.invoke({"input": "Find it."})
