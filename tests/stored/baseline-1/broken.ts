import { query } from "@anthropic-ai/claude-agent-sdk";

query({ options: { maxTurns: ;
