# outcome: runs-on
import math

from haystack import Pipeline
from haystack.components.joiners import BranchJoiner
from haystack.dataclasses import ChatMessage

from _fakes import generator

pipeline = Pipeline(max_runs_per_component=math.inf)  # expect: AGC002
pipeline.add_component("join", BranchJoiner(list[ChatMessage]))
pipeline.add_component("writer", generator())
pipeline.connect("join", "writer.messages")
pipeline.connect("writer.replies", "join")
pipeline.run({"join": {"value": [ChatMessage.from_user("Go.")]}})
