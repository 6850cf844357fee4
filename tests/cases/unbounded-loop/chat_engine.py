from llama_index.core import SummaryIndex


def solve(documents):
    engine = SummaryIndex.from_documents(documents).as_chat_engine()
    while "DONE" not in str(engine.chat("Go on.")):  # expect: AGC006
        print("again")
