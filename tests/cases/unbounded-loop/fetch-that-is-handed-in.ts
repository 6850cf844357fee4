class Adapter {
  constructor(private host: string, private send_: typeof fetch) {}
  async next(request: object) {
    const response = await this.send_(`${this.host}/chat/completions`, { method: "POST", body: JSON.stringify(request) });
    return (await response.json()).choices[0].message;
  }
}

export async function solve(adapter: Adapter, request: object) {
  while ((await adapter.next(request)).content !== "DONE") { // expect: AGC006
    console.log("again");
  }
}
