"""One control-flow graph for every analysis. Its nodes store and test terms; helpers that matter are inlined."""
