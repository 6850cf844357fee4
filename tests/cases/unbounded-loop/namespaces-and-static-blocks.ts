import OpenAI from "openai";

namespace Models {
  const client = new OpenAI();
  export async function ask() {
    return (await client.chat.completions.create({ model: "m", messages: [] })).choices[0].message;
  }
}

export async function throughANamespace() {
  while ((await Models.ask()).tool_calls) {} // expect: AGC006
}

export class StartsItself {
  static {
    (async () => {
      while ((await Models.ask()).tool_calls) {} // expect: AGC006
    })();
  }
}
