// A model that never stops: the call counter that every fake uses, and a loopback server for HTTP clients.
import { once } from "node:events";
import { appendFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const HARD_STOP_STATUS = 86;
const DEFAULT_HARD_STOP = 120;

// Programs about time set a limit of one second. At this pace the default hard stop takes nearly two.
const SLOW_CALL_MS = 15;

let calls = 0;

/** Record one model call and return its number, from 1. At the hard stop, end the process. */
export function countCall() {
  calls += 1;
  const log = process.env.AGENTCAP_CALL_LOG;
  if (log) {
    appendFileSync(log, ".\n");
    // The file is the count, so that a program and its child processes share one total.
    calls = statSync(log).size / 2;
  }
  // Frameworks catch errors and retry, so throwing would not end the loop.
  if (calls >= Number(process.env.AGENTCAP_HARD_STOP ?? DEFAULT_HARD_STOP)) process.exit(HARD_STOP_STATUS);
  return calls;
}

/** `countCall` as a network call behaves: it lets timers fire, and it fails once `signal` is aborted. */
export async function modelCall({ slow = false, signal } = {}) {
  signal?.throwIfAborted();
  const number = countCall();
  await sleep(slow ? SLOW_CALL_MS : 0);
  signal?.throwIfAborted();
  return number;
}

/**
 * Start the mock on a free loopback port and return its URL. It answers `.../chat/completions` (streamed or not),
 * `.../responses` (streamed) and `.../messages` (not streamed). Every reply calls `tool`, or else the first tool on
 * offer, with `input`, which may be a function of the call's number. A request that allows no tool gets text.
 */
export async function serve({ tool, input = {}, slow = false } = {}) {
  let tools;
  const server = createServer(async (request, response) => {
    const build = FORMATS.get(request.url.split("?")[0].split("/").at(-1));
    if (!build) return response.writeHead(404).end();
    const body = await json(request);
    // Anthropic's server keeps a thread's tools, so only the first request names them.
    if (body.thread?.type !== "continue") tools = body.tools;
    const number = await modelCall({ slow });
    const name = tools?.length && body.tool_choice !== "none" ? (tool ?? (tools[0].function ?? tools[0]).name) : undefined;
    const reply = build(body, number, name, typeof input === "function" ? input(number) : input);
    if (!body.stream) return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
    const events = reply.map((event) => `data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  });
  server.on("connect", (request, socket) => {
    console.error(`refused a connection to ${request.url}`);
    socket.destroy();
  });
  // Only the client's side of a request keeps the program alive.
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Variables that send all of a native program's other requests to the mock at `url`, which drops them. */
export function proxiedTo(url) {
  return { HTTP_PROXY: url, HTTPS_PROXY: url, ALL_PROXY: url, NO_PROXY: "127.0.0.1,localhost" };
}

function openaiReply({ model, stream }, number, name, input) {
  const call = { index: 0, id: `call_${number}`, type: "function", function: { name, arguments: JSON.stringify(input) } };
  const message = { role: "assistant", ...(name ? { content: null, tool_calls: [call] } : { content: "Still working." }) };
  const reply = {
    id: `chatcmpl-${number}`,
    object: stream ? "chat.completion.chunk" : "chat.completion",
    created: 1,
    model,
    choices: [{ index: 0, [stream ? "delta" : "message"]: message, finish_reason: name ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  };
  return stream ? [reply] : reply;
}

function openaiStream(_request, number, name, input) {
  const item = { type: "function_call", call_id: `call_${number}`, name, arguments: JSON.stringify(input) };
  const response = { id: `resp_${number}`, usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 } };
  return [
    { type: "response.output_item.done", item },
    { type: "response.completed", response },
  ];
}

function anthropicReply({ model }, number, name, input) {
  return {
    id: `msg_${number}`,
    type: "message",
    role: "assistant",
    model,
    content: [{ type: "tool_use", id: `toolu_${number}`, name, input }],
    stop_reason: "tool_use",
    stop_sequence: null,
    usage: { input_tokens: 100, output_tokens: 10 },
  };
}

const FORMATS = new Map([
  ["completions", openaiReply],
  ["responses", openaiStream],
  ["messages", anthropicReply],
]);
