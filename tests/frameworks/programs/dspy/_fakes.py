"""DSPy models that never submit an answer."""

from dspy.utils import DummyLM

from never_stops import count_call


def _repeating(fields):
    def answers():
        while True:
            count_call()
            yield fields

    lm = DummyLM([])
    lm.answers = answers()
    return lm


def model(tool="shout", arguments=None):
    call = {"name": tool, "args": arguments or {"word": "hello"}}
    return _repeating({"next_thought": "Once more.", "tool_calls": {"tool_calls": [call]}})


def coding_model(code="print('hello')"):
    # `answer` is read only by the closing call, after the last iteration. The XML adapter refuses the extra field.
    return _repeating({"plan": "Once more.", "answer": "Unfinished.", "code": f"```python\n{code}\n```"})
