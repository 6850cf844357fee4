// Reads generated programs as JSON, and prints the most model calls that each makes under any of the scripts.
import { json } from "node:stream/consumers";

const { programs, replies, scripts, hardStop } = await json(process.stdin);
const messages = replies.map(([count, content]) => ({ tool_calls: count ? Array(count).fill("call") : undefined, content }));
Error.stackTraceLimit = 0;

async function callsMade(start, script) {
  let calls = 0;
  let laps = 0;
  const log = () => {
    if (calls >= hardStop || ++laps > 4 * hardStop) throw new Error("stopped");
  };
  const create = async () => ({ choices: [{ message: messages[script[calls++ % script.length]] }] });
  await start({ chat: { completions: { create } } }, { log }).catch(() => {});
  return calls;
}

const found = [];
for (const [number, text] of programs) {
  const start = new Function("client", "console", `${text}\nreturn main${number}();`);
  let most = 0;
  for (const script of scripts) {
    most = Math.max(most, await callsMade(start, script));
    if (most >= hardStop) break;
  }
  found.push(most);
}
console.log(JSON.stringify(found));
