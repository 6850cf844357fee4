import { query } from "@anthropic-ai/claude-agent-sdk";

const run = query({ prompt: "Sort the inbox", options: { maxTurns: ; // expect: AGC901
