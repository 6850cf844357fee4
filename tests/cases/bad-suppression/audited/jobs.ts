import { query } from "@anthropic-ai/claude-agent-sdk";

/* agentcap: ignore[AGC001] the scheduler ends it */
query({ prompt });
// agentcap: ignore expect: AGC902
query({ prompt }); // expect: AGC001
query({ prompt }); // agentcap: ignore[AGC001] expect: AGC902 expect: AGC001
query({ prompt }); // expect: AGC001
query({ prompt, options: { maxTurns: 5 } }); // noqa: AGC001 expect: AGC902
const help = `
// agentcap: ignore[AGC001]
`;
// agentcap: ignore[AGC001] expect: AGC902
