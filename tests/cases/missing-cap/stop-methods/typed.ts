import type { AgentSession } from "@earendil-works/pi-coding-agent";

export type Turns = Pick<AgentSession, "prompt" | "abort">;

export const ask = (session: Turns) => session.prompt("Go."); // expect: AGC001
