"""A model that never stops: the call counter that every fake uses, and a loopback server for HTTP clients."""

import itertools
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HARD_STOP_STATUS = 86
DEFAULT_HARD_STOP = 120

_lock = threading.Lock()
_calls = itertools.count(1)


def count_call():
    """Record one model call and return its number, from 1. At the hard stop, end the process."""
    with _lock:
        number = next(_calls)
        if path := os.environ.get("AGENTCAP_CALL_LOG"):
            with open(path, "ab") as log:
                log.write(b".\n")
                # The file is the count, so that a program and its child processes share one total.
                number = log.tell() // 2
        if number >= int(os.environ.get("AGENTCAP_HARD_STOP", DEFAULT_HARD_STOP)):
            # Frameworks catch exceptions and retry, and sys.exit ends only the calling thread.
            os._exit(HARD_STOP_STATUS)
    return number


def example_of(schema, number=1):
    """Return a value that fits a JSON schema. It varies with `number`, which defeats checks for repeated calls."""
    if schema.get("enum"):
        return schema["enum"][0]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return example_of(choices[0], number)
    kind = schema.get("type", "object" if "properties" in schema else "string")
    if isinstance(kind, list):
        kind = kind[0]
    if kind == "object":
        properties = schema.get("properties", {})
        return {name: example_of(properties.get(name, {}), number) for name in schema.get("required") or ()}
    if kind == "array":
        return [example_of(schema.get("items", {}), number)]
    return {"integer": number, "number": number, "boolean": True, "null": None}.get(kind, f"item {number}")


def serve(tool=None, arguments=None, text="Still working."):
    """Start the mock on a free loopback port and return its URL, such as `http://127.0.0.1:4321`.

    It answers `.../chat/completions` (OpenAI) and `.../messages` (Anthropic), streamed or not, and counts each
    request. The reply calls `tool`, or else the first tool on offer, with `arguments`, or else values that fit the
    tool's schema. A request that offers no such tool, or forbids tools, gets `text`.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    server.tool, server.arguments, server.text = tool, arguments, text
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        endpoint = self.path.partition("?")[0].rpartition("/")[2]
        if endpoint not in _FORMATS:
            self.send_error(404)
            return
        number = count_call()
        build, stream = _FORMATS[endpoint]
        reply = build(request.get("model", "mock"), number, self._next_call(request, number), self.server.text)
        if request.get("stream"):
            self._send("text/event-stream", "".join(stream(reply)))
        else:
            self._send("application/json", json.dumps(reply))

    def _next_call(self, request, number):
        if request.get("tool_choice") in ("none", {"type": "none"}):
            return None
        # Anthropic's server keeps a thread's tools, so only the first request names them.
        if request.get("thread", {}).get("type") == "continue":
            request = self.server.thread_start
        elif "thread" in request:
            self.server.thread_start = request
        for offer in request.get("tools") or ():
            offer = offer.get("function", offer)
            if self.server.tool in (None, offer["name"]):
                if self.server.arguments is not None:
                    return offer["name"], self.server.arguments
                schema = offer.get("parameters") or offer.get("input_schema") or {}
                return offer["name"], example_of({"type": "object", **schema}, number)
        return None

    def _send(self, content_type, body):
        data = body.encode()
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        """Keep standard error for the program under test."""


def _openai_reply(model, number, call, text):
    message = {"role": "assistant", "content": None if call else text}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        message["tool_calls"] = [{"id": f"call_{number}", "type": "function", "function": function}]
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "created": 1,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if call else "stop"}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    }


def _openai_stream(reply):
    (choice,) = reply["choices"]
    delta = dict(choice["message"])
    if "tool_calls" in delta:
        delta["tool_calls"] = [{"index": 0, **delta["tool_calls"][0]}]
    for part, reason, usage in ((delta, None, None), ({}, choice["finish_reason"], reply["usage"])):
        choices = [{"index": 0, "delta": part, "finish_reason": reason}]
        chunk = {**reply, "object": "chat.completion.chunk", "choices": choices, "usage": usage}
        yield f"data: {json.dumps(chunk)}\n\n"
    yield "data: [DONE]\n\n"


def _anthropic_reply(model, number, call, text):
    block = {"type": "text", "text": text}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call[0], "input": call[1]}
    return {
        "id": f"msg_{number}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [block],
        "stop_reason": "tool_use" if call else "end_turn",
        "stop_sequence": None,
        "usage": {"input_tokens": 100, "output_tokens": 10},
    }


def _anthropic_stream(reply):
    (block,) = reply["content"]
    if block["type"] == "tool_use":
        start, delta = {**block, "input": {}}, {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    else:
        start, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
    ending = {"stop_reason": reply["stop_reason"], "stop_sequence": None}
    for event in (
        {"type": "message_start", "message": {**reply, "content": [], "stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": start},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": ending, "usage": reply["usage"]},
        {"type": "message_stop"},
    ):
        yield f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"


_FORMATS = {"completions": (_openai_reply, _openai_stream), "messages": (_anthropic_reply, _anthropic_stream)}
