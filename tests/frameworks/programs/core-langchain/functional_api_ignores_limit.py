# outcome: runs-on
from langgraph.func import entrypoint, task

from _fakes import NeverStops

model = NeverStops()


@task
def revise(draft):
    return model.invoke(draft).content


@entrypoint()
def write(draft):
    while draft != "Done.":  # expect: AGC006
        draft = revise(draft).result()
    return draft


write.invoke("Improve the draft.", {"recursion_limit": 3})
