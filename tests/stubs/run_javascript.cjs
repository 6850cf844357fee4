// As run_python.py, for CommonJS programs.
const { readFileSync } = require("node:fs");

let events = [];
const plain = (value) => JSON.parse(JSON.stringify(value));

function* query({ options, ...rest }) {
  const { maxTurns, ...others } = options ?? {};
  const kind = (options ?? {}).constructor.name;
  events.push({ run: plain({ ...rest, options: others, kind }), cap: maxTurns || null });
}

function generateText({ stopWhen, maxSteps, ...rest }) {
  const conditions = Array.isArray(stopWhen) ? stopWhen : stopWhen ? [stopWhen] : [];
  const counts = conditions.filter((each) => each.steps > 0).map((each) => each.steps);
  const others = conditions.filter((each) => !("steps" in each));
  events.push({ run: plain({ ...rest, others }), cap: counts.length ? Math.min(...counts, 1e9) : null });
}

const stubs = { query, generateText, stepCountIs: (steps) => ({ steps }), hasToolCall: (tool) => ({ tool }) };
const note = (...seen) => void events.push({ note: JSON.stringify(seen) });
const traces = {};
for (const path of process.argv.slice(2)) {
  for (const flag of [false, true]) {
    new Function("require", "FLAG", "note", readFileSync(path, "utf8"))(() => stubs, flag, note);
  }
  [traces[path], events] = [events, []];
}
console.log(JSON.stringify(traces));
