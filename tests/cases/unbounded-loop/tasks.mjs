import { task } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";

const ask = task("ask", (question) => new ChatOpenAI().invoke(question));

while (true) { // expect: AGC006
  if (!(await ask("What time is it?")).tool_calls.length) break;
}
