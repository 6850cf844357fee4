import { requestUrl } from "obsidian";
import * as vscode from "vscode";

export async function inVsCode(messages: vscode.LanguageModelChatMessage[], request: vscode.ChatRequest) {
  while (true) { // expect: AGC006
    const response = await request.model.sendRequest(messages, {});
    const toolCalls = [];
    for await (const part of response.stream) {
      if (part instanceof vscode.LanguageModelToolCallPart) toolCalls.push(part);
    }
    if (!toolCalls.length) return;
  }
}

export async function inObsidian(url: string, messages: object[]) {
  while (true) { // expect: AGC006
    const response = await requestUrl({ url, method: "POST", body: JSON.stringify({ model: "m", messages }) });
    if (!response.json.choices[0].message.tool_calls) return;
  }
}

export async function toALanguageServer(server: { sendRequest(method: string): Promise<{ more: boolean }> }) {
  while ((await server.sendRequest("next")).more) {}
}
