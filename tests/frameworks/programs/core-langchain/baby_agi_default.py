# outcome: runs-on
# hard-stop: 400
from langchain_core.embeddings import FakeEmbeddings
from langchain_core.vectorstores import InMemoryVectorStore
from langchain_experimental.autonomous_agents import BabyAGI

from _fakes import NeverStops

store = InMemoryVectorStore(FakeEmbeddings(size=2))
agent = BabyAGI.from_llm(NeverStops(text="1. Look again."), store)  # expect: AGC001
agent.invoke({"objective": "Find it."})
