from collections.abc import Iterator

from flake8_agentcap.analysis.flow.values import Spot
from flake8_agentcap.analysis.runs.trails import deciding_pin
from flake8_agentcap.analysis.survey import Survey
from flake8_agentcap.rules.rule import finding, rule
from flake8_agentcap.verdict import Finding, Related


@rule("AGC101", "unguarded-cycle")
def unguarded_cycle(survey: Survey) -> Iterator[Finding]:
    """A graph's cycle has no working guard and no written limit.

    No counter or deadline ends it and no person is asked, and either the default limit is above the ceiling or the
    cycle deletes something. A counter works only if a node returns it, the state's schema has it, and it is tested
    before the edge that loops. `RemainingSteps` counts only together with a written limit.

    ```python
    from langgraph.graph import END, START, MessagesState, StateGraph

    def build(llm):
        builder = StateGraph(MessagesState)
        builder.add_node("revise", lambda state: {"messages": [llm.invoke(state["messages"])]})
        builder.add_edge(START, "revise")
        builder.add_conditional_edges("revise", route)  # AGC101
        return builder.compile()

    def route(state):
        return END if "FINAL" in state["messages"][-1].text else "revise"
    ```

    Use instead:

    ```python
    from langgraph.graph import END, START, MessagesState, StateGraph

    def build(llm):
        builder = StateGraph(MessagesState)
        builder.add_node("revise", lambda state: {"messages": [llm.invoke(state["messages"])]})
        builder.add_edge(START, "revise")
        builder.add_conditional_edges("revise", route)
        return builder.compile()

    def route(state):
        return END if len(state["messages"]) > 20 or "FINAL" in state["messages"][-1].text else "revise"
    ```

    `agentcap --graph FILE` draws the cycles and their guards.
    """
    for built in survey.graphs:
        for group in built.unguarded:
            if (limit := built.deciding_limit(group)) is None or limit.default is None:
                continue
            cycle = min(group, key=lambda found: len(found.nodes))
            edges = sorted(cycle.edges, key=lambda edge: not edge.is_conditional)
            spots = [*(edge.spot for edge in edges), *(node.added.spot for node in cycle.nodes)]
            here = [spot for spot in spots if spot.frame.scope.path == built.scope.path]
            at = here[0] if here else Spot(built.call, built.graph.use.frame)
            related = [Related(edge.spot.place, "an edge of the cycle") for edge in edges]
            related += [Related(limit.use.run.spot.place, "it is run here with no limit")] if limit.use.run else []
            related += (
                [Related(pin.place, f"this decides the version: {pin.text}")] if (pin := deciding_pin(limit)) else []
            )
            names = " -> ".join(f"`{node.name}`" for node in [*cycle.nodes, cycle.nodes[0]])
            risk = "deletes on each lap" if any(map(built.is_destructive, cycle.nodes)) else "has no guard"
            option = next(option for cap in limit.use.spec.caps for option in cap.option).label.rpartition(".")[2]
            message = (
                f"the cycle {names} {risk}, and only the default limit of {limit.default.turns:,} steps ends it; "
                f"count its laps in the state or set `{option}`"
            )
            yield finding(
                "AGC101", at.node, at.frame.scope, message, limit.use.spec.framework.name, limit.bound.verdict, *related
            )
