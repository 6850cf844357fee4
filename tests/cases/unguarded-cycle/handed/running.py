def with_a_limit(graph, state):
    return graph.invoke(state, {"recursion_limit": 12})
