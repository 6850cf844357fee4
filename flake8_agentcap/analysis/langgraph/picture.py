"""A graph, as `--graph` draws it."""

from flake8_agentcap.analysis.langgraph.graphs import BuiltGraph
from flake8_agentcap.analysis.langgraph.structure import END, START
from flake8_agentcap.verdict import GraphPicture, PictureEdge, PictureNode


def picture(built: BuiltGraph) -> GraphPicture:
    graph = built.graph
    guards: dict[object, str] = {
        one.where: one.what.replace("`", "") for part in built.components for one in part.guards
    }
    guards |= {node: "asks a person" for node in graph.nodes.values() if built.dangers.asks(node)}
    unguarded = {edge for group in built.unguarded for cycle in group.unguarded for edge in cycle.edges}
    nodes = {
        name: PictureNode(name, guards.get(node, ""), built.is_destructive(node)) for name, node in graph.nodes.items()
    }
    ends = dict.fromkeys(name for edge in graph.edges for name in (edge.source, edge.target) if name not in nodes)
    nodes |= {name: PictureNode(name, terminal=name in (START, END)) for name in ends}
    edges = (PictureEdge(e.source, e.target, e.is_conditional, guards.get(e, ""), e in unguarded) for e in graph.edges)
    return GraphPicture(built.scope.place(built.call), tuple(nodes.values()), tuple(dict.fromkeys(edges)))
