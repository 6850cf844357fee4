from graph import graph

graph.invoke({"ids": ["a"]}, {"recursion_limit": 30})
