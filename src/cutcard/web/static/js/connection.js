// The socket to the server. It comes back by itself, and the server then sends the whole table.

import { byId } from "./dom.js";

const RETRY_MILLISECONDS = [200, 500, 1000, 2000];
const PING_MILLISECONDS = 5000;
const OFFLINE = "Not connected to the table.";

/** @type {WebSocket | null} */
let socket = null;
/** @type {Map<number, (reply: Reply) => void>} */
const awaitingReply = new Map();
let lastId = 0;
let failures = 0;
let heardSincePing = true;

/** @typedef {{error: string | null, result?: any, version?: number}} Reply */

/**
 * @param {object} message
 * @returns {Promise<Reply>}
 */
export function ask(message) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ error: OFFLINE });
  socket.send(JSON.stringify({ ...message, id: ++lastId }));
  return new Promise((resolve) => awaitingReply.set(lastId, resolve));
}

/** @param {(message: any) => void} receive */
export function connect(receive) {
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/table`);
  socket = opened;
  heardSincePing = true;

  // A phone that slept or changed network can hold a dead socket that never closes.
  const heartbeat = setInterval(() => {
    if (!heardSincePing) return reconnect();
    heardSincePing = false;
    ask({ type: "ping" });
  }, PING_MILLISECONDS);

  opened.onmessage = ({ data }) => {
    failures = 0;
    heardSincePing = true;
    showOffline(false);
    const message = JSON.parse(data);
    if (message.type !== "reply") return receive(message);
    const id = message.id ?? lastId; // a malformed message's reply has none
    awaitingReply.get(id)?.(message);
    awaitingReply.delete(id);
  };
  opened.onclose = reconnect;

  function reconnect() {
    clearInterval(heartbeat);
    opened.onclose = opened.onmessage = socket = null;
    opened.close();
    showOffline(true);
    for (const resolve of awaitingReply.values()) resolve({ error: OFFLINE });
    awaitingReply.clear();
    const wait = RETRY_MILLISECONDS[Math.min(failures++, RETRY_MILLISECONDS.length - 1)];
    setTimeout(() => connect(receive), wait);
  }
}

/** @param {boolean} offline */
function showOffline(offline) {
  byId("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
}
