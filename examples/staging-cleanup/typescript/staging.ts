// Stand-ins for all that the agent touches: the accounts store, the model and the approval webhook.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { DatabaseSync } from "node:sqlite";
import { json } from "node:stream/consumers";
import { SimpleChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";

// The report is a day old: account 1 has gone since. Accounts 8 to 40 are another team's test data.
export const STALE_REPORT = [1, 2, 3, 4, 5, 6, 7].map((number) => `acct-${number}`);

const store = new DatabaseSync(":memory:");
store.exec("CREATE TABLE accounts (id TEXT PRIMARY KEY, stale INTEGER)");
for (let number = 2; number <= 40; number++) {
  store.prepare("INSERT INTO accounts VALUES (?, ?)").run(`acct-${number}`, Number(number < 8));
}
let connections = 0;

/** The store, over a network that fails once. */
export function connect(): DatabaseSync {
  if (++connections === 3) throw new Error("connection reset");
  return store;
}

/** Names each listed id once. Asked again after that, it makes up the next one. */
class FakeModel extends SimpleChatModel {
  named: number[] = [];

  _llmType() {
    return "fake";
  }

  async _call(messages: BaseMessage[]) {
    const listed = [...messages.at(-1)!.text.matchAll(/acct-(\d+)/g)].map((match) => Number(match[1]));
    const madeUp = Math.max(0, ...this.named) + 1;
    this.named.push(listed.find((number) => !this.named.includes(number)) ?? madeUp);
    return `acct-${this.named.at(-1)}`;
  }
}

export const model = new FakeModel({});

/** Listen on a free loopback port, as a chat or paging service would, and return the URL. */
export async function startWebhook(): Promise<string> {
  const server = createServer(async (request, response) => {
    const { question, ids } = (await json(request)) as { question: string; ids: string[] };
    console.log("webhook:", question, ids.join(", "));
    response.writeHead(204, { connection: "close" }).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/approvals`;
}

export function printSummary() {
  const { stale, inUse } = store.prepare("SELECT total(stale) AS stale, total(NOT stale) AS inUse FROM accounts").get()!;
  console.log(`${model.named.length} model calls; left: ${stale} of 6 stale accounts, ${inUse} of 33 in use`);
}
