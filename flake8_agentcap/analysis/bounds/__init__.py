"""The one engine that bounds a cycle: a loop, a recursion, a stream's consumer, a stop condition or a graph.

`cycle` builds its control-flow graph, `states` splits that by flags, `counters` cuts what a counter ends,
`decisions` cuts what the model alone cannot choose, and `engine` gives the verdict on what is left.
"""
