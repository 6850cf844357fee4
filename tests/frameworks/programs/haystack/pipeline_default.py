# outcome: stops 100 PipelineMaxComponentRuns
from haystack import Pipeline
from haystack.components.joiners import BranchJoiner
from haystack.dataclasses import ChatMessage

from _fakes import generator

pipeline = Pipeline()
pipeline.add_component("join", BranchJoiner(list[ChatMessage]))
pipeline.add_component("writer", generator())
pipeline.connect("join", "writer.messages")
pipeline.connect("writer.replies", "join")
pipeline.run({"join": {"value": [ChatMessage.from_user("Go.")]}})
