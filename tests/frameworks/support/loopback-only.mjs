// Keep a Node program on loopback. NODE_OPTIONS loads this first; `fetch`, HTTP and TLS all connect through here.
import { Socket } from "node:net";

const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = first?.host ?? (typeof second === "string" ? second : "localhost");
  if (!["127.0.0.1", "::1", "localhost"].includes(host)) {
    throw new Error(`the proof suite allows loopback only, not ${host}`);
  }
  return connect.apply(this, args);
};
