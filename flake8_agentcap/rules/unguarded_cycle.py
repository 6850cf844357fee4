from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.langgraph.graphs import BuiltGraph
from flake8_agentcap.analysis.langgraph.guards import Cycle
from flake8_agentcap.analysis.langgraph.limits import limit_name
from flake8_agentcap.analysis.runs.judging import Judgement
from flake8_agentcap.analysis.runs.trails import deciding_pin
from flake8_agentcap.rules.rule import finding, rule
from flake8_agentcap.semantic.inference.values import BoundExpr
from flake8_agentcap.verdict import Bound, Finding, Related


@rule("AGC101", "unguarded-cycle")
def unguarded_cycle(analysis: FileAnalysis) -> Iterator[Finding]:
    """A graph's cycle has no working guard and no written limit.

    No counter or deadline ends it and no person is asked, and either the default limit is above the ceiling or the
    cycle deletes something. A counter works only if a node returns it, the state's schema has it, and it is tested
    before the edge that loops. `RemainingSteps` counts only together with a written limit. The finding stands at an
    edge or `Command` of the cycle, in the file that builds the graph if that holds one.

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

    LangGraph.js stops after 25 steps, so there it takes a lower ceiling or a cycle that deletes:

    ```typescript
    import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";

    const route = ({ messages }) => (messages.at(-1).text === "DONE" ? END : "tidy");

    export const build = (llm) =>
      new StateGraph(MessagesAnnotation)
        .addNode("tidy", async (state) => { // AGC103
          const reply = await llm.invoke(state.messages);
          await fetch(`https://staging.example.com/accounts/${reply.text}`, { method: "DELETE" });
          return { messages: [reply] };
        })
        .addEdge(START, "tidy")
        .addConditionalEdges("tidy", route) // AGC101
        .compile();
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

    ```typescript
    import { END, MessagesAnnotation, START, StateGraph, interrupt } from "@langchain/langgraph";

    const route = ({ messages }) => (messages.at(-1).text === "DONE" ? END : "tidy");

    export const build = (llm) =>
      new StateGraph(MessagesAnnotation)
        .addNode("tidy", async (state) => {
          const reply = await llm.invoke(state.messages);
          if (!interrupt({ delete: reply.text })) return { messages: [reply] };
          await fetch(`https://staging.example.com/accounts/${reply.text}`, { method: "DELETE" });
          return { messages: [reply] };
        })
        .addEdge(START, "tidy")
        .addConditionalEdges("tidy", route)
        .compile();
    ```

    `agentcap --graph FILE` draws the cycles and their guards.
    """
    for built in (*analysis.graphs, *analysis.graphs_built_elsewhere):
        for group in built.unguarded if built.may_outrun_default else ():
            if (limit := built.deciding_limit(group)) is not None and limit.default is not None:
                cycle = min(
                    group.unguarded,
                    key=lambda one: (
                        limit.bound is Bound.DEFAULT and not any(map(built.is_destructive, one.nodes)),
                        len(one.nodes),
                    ),
                )
                if (at := _edge_of(built, cycle)).frame.scope.path == analysis.program.top.path:
                    yield _finding(built, cycle, at, limit, group.outcome.detail)


def _edge_of(built: BuiltGraph, cycle: Cycle) -> BoundExpr:
    """One in the file that builds the graph, if there is one; and there, one that a router chooses."""
    edges = sorted(cycle.edges, key=lambda e: (e.expr.frame.scope.path != built.scope.path, not e.is_conditional))
    return edges[0].expr


def _finding(built: BuiltGraph, cycle: Cycle, at: BoundExpr, limit: Judgement, flaw: str) -> Finding:
    edges = sorted(cycle.edges, key=lambda edge: not edge.is_conditional)
    steps = (limit.default and limit.default.turns) or 0
    related = [Related(edge.expr.place, "an edge of the cycle") for edge in edges]
    if limit.use.run is not None:
        related.append(Related(limit.use.run.expr.place, "it is run here with no limit"))
    if (pin := deciding_pin(limit)) is not None:
        related.append(Related(pin.place, f"this decides the version: {pin.text}"))
    names = " -> ".join(f"`{node.name}`" for node in [*cycle.nodes, cycle.nodes[0]])
    risk = "deletes on each lap" if any(map(built.is_destructive, cycle.nodes)) else "has no guard"
    risk += f" ({flaw})" if flaw else ""
    entry = limit.use.spec
    message = (
        f"the cycle {names} {risk}, and only the default limit of {steps:,} steps ends it; "
        f"count its laps in the state or set `{limit_name(entry)}`"
    )
    return finding("AGC101", at.node, at.frame.scope, message, entry.framework.name, limit.bound.verdict, *related)
