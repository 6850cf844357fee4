import { Agent } from "@earendil-works/pi-agent-core";
import { button, initialState } from "app";

export async function timerStopsAnother() {
  const agent = new Agent({ initialState });
  const other = new Agent({ initialState });
  setTimeout(() => other.abort(), 1000);
  await agent.prompt("Go."); // expect: AGC001
}

export async function stoppedByHand() {
  const agent = new Agent({ initialState });
  button.on("click", () => agent.abort());
  await agent.prompt("Go."); // expect: AGC001
}

export async function timerCallsAHelper() {
  const agent = new Agent({ initialState });
  const stop = () => agent.abort();
  setTimeout(() => stop(), 1000);
  await agent.prompt("Go.");
}

export async function listenerCounts() {
  const agent = new Agent({ initialState });
  let turns = 0;
  agent.subscribe((event) => {
    if (event.type === "turn_end" && ++turns >= 20) agent.abort();
  });
  await agent.prompt("Go.");
}
