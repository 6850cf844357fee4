export const inContainer = { exec: (line: string) => fetch("http://sandbox/run", { method: "POST", body: line }) };
