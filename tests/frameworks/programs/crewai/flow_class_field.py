# outcome: stops 4 RecursionError
from crewai.flow import Flow, router, start

from _fakes import NeverStops

model = NeverStops()


class Review(Flow):
    max_method_calls: int = 3

    @start("again")
    def write(self):
        return model.call("Improve the draft.")

    @router(write)
    def judge(self, draft):
        return "done" if draft == "Done." else "again"


Review().kickoff()
