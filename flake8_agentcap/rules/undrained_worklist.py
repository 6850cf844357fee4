from collections.abc import Iterator

from flake8_agentcap.analysis.file_analysis import FileAnalysis
from flake8_agentcap.analysis.langgraph import worklists
from flake8_agentcap.rules.rule import finding, rule
from flake8_agentcap.verdict import Bound, Finding, Related, Verdict

_REMEDIES = {
    worklists.APPENDS: "give it a reducer that replaces the list",
    worklists.UNTOUCHED: "return the list without the finished item",
    worklists.REFILLED: "add to it only while a count allows",
    worklists.KEPT_ON_ERROR: "drop the item or count the attempts",
}


@rule("AGC102", "undrained-worklist")
def undrained_worklist(analysis: FileAnalysis) -> Iterator[Finding]:
    """A cycle goes on until a list is empty, but the list cannot empty.

    Its reducer only appends, no node on the cycle shrinks it, a node refills it, or an error path comes round again
    without dropping the item or counting the attempt. No cap silences this: the work is still not done when the cap
    ends the run.

    ```python
    import operator
    from typing import Annotated, TypedDict
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        pending: Annotated[list[str], operator.add]  # AGC102

    builder = StateGraph(State)
    builder.add_node("work", lambda state: {"pending": state["pending"][1:]})
    builder.add_edge(START, "work")
    builder.add_conditional_edges("work", lambda state: "work" if state["pending"] else END)
    ```

    ```typescript
    import { Annotation, END, START, StateGraph } from "@langchain/langgraph";

    const State = Annotation.Root({
      pending: Annotation<string[]>({ reducer: (old, added) => old.concat(added) }), // AGC102
    });

    export const builder = new StateGraph(State)
      .addNode("work", (state) => ({ pending: state.pending.slice(1) }))
      .addEdge(START, "work")
      .addConditionalEdges("work", (state) => (state.pending.length > 0 ? "work" : END));
    ```

    Use instead:

    ```python
    from typing import TypedDict
    from langgraph.graph import END, START, StateGraph

    class State(TypedDict):
        pending: list[str]

    builder = StateGraph(State)
    builder.add_node("work", lambda state: {"pending": state["pending"][1:]})
    builder.add_edge(START, "work")
    builder.add_conditional_edges("work", lambda state: "work" if state["pending"] else END)
    ```

    ```typescript
    import { Annotation, END, START, StateGraph } from "@langchain/langgraph";

    const State = Annotation.Root({
      pending: Annotation<string[]>(),
    });

    export const builder = new StateGraph(State)
      .addNode("work", (state) => ({ pending: state.pending.slice(1) }))
      .addEdge(START, "work")
      .addConditionalEdges("work", (state) => (state.pending.length > 0 ? "work" : END));
    ```
    """
    top = analysis.program.top
    for built in (*analysis.graphs, *analysis.graphs_built_elsewhere):
        for part in built.components:
            if part.undrained is None:
                continue
            (key, flaw, _), cycle = part.undrained
            at = built.graph.schema.fields[key].expr
            if at.frame.scope.path != top.path:
                continue
            related = [Related(edge.expr.place, "an edge of the cycle") for edge in cycle.edges]
            is_uncapped = part.outcome.bound is Bound.NONE and any(limit.bound is Bound.NONE for limit in built.limits)
            message = f"a cycle runs until `{key}` is empty, but {flaw}; {_REMEDIES[flaw]}"
            verdict = Verdict.UNCAPPED if is_uncapped else Verdict.SAFE
            found = finding(
                "AGC102", at.node, at.frame.scope, message, built.graph.use.spec.framework.name, verdict, *related
            )
            yield found._replace(subject=f"{found.subject}:{key}")
