from typing import Any, Dict

from crewai.flow.flow import Flow, listen, or_, router, start


class Reviewed(Flow):
    @start()
    def load(self): ...

    @listen(or_(load, "again"))
    def score(self):
        self.state["score"] = crew.kickoff()

    @router(score)
    def review(self):
        return "again" if input("Score them again?") == "y" else "done"


class ReviewedAtTimes(Flow):
    @start()
    def load(self): ...

    @listen(or_(load, "again"))
    def score(self):
        self.state["score"] = crew.kickoff()

    @router(score)
    def review(self):
        if self.state["score"].is_odd:
            input("Look at this one.")
        return "done" if self.state["score"].is_good else "again"


class Straight(Flow):
    @start()
    def load(self, payload: Dict[str, Any]) -> Dict[str, Any]: ...

    @listen(load)
    def score(self, loaded: Dict[str, Any]) -> Dict[str, Any]: ...

    @listen(score)
    def report(self):
        return "load"


Straight(max_method_calls=5000).kickoff()
Reviewed(max_method_calls=5000).kickoff()
ReviewedAtTimes(max_method_calls=5000).kickoff()  # expect: AGC004
