import { query } from "@anthropic-ai/claude-agent-sdk";

export const overridden = (prompt, fast) =>
  query({ prompt, options: { maxTurns: 50 }, ...(fast ? { options: { model: "m" } } : {}) }); // expect: AGC001

export function chosen(prompt, fast) {
  let options;
  if (fast) options = { maxTurns: 5 };
  else options = { model: "m" };
  return query({ prompt, options }); // expect: AGC001
}

export const lifted = (prompt, deep) => query({ prompt, options: { maxTurns: deep ? Infinity : 5 } }); // expect: AGC002

export const optional = (prompt, fast) => query({ prompt, options: { maxTurns: fast ? 5 : undefined } });

export const optionalEntry = (prompt, fast) => query({ prompt, options: { ...(fast && { maxTurns: 5 }) } });

export const otherCap = (prompt, fast) => query({ prompt, options: fast ? { maxTurns: 5 } : { maxBudgetUsd: 1 } });

export const bothWays = (prompt, fast) =>
  query({ prompt, ...(fast ? { options: { maxTurns: 5 } } : {}), ...(!fast ? { options: { maxTurns: 9 } } : {}) });

export function onlyWhenFast(prompt, fast) {
  const options = fast ? { maxTurns: 5 } : { model: "m" };
  if (!fast) return;
  return query({ prompt, options });
}

const alwaysFast = (prompt, fast) => query({ prompt, options: fast ? { maxTurns: 5 } : { model: "m" } });
alwaysFast("hi", true);
