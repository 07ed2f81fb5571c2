// The socket to the server. It comes back by itself, and the server then sends the whole table.

import { warn } from "./notices.js";

const RETRY_MILLISECONDS = [200, 500, 1000, 2000];
const PING_MILLISECONDS = 5000;
const PROTOCOL = 3;
const LINK_CLOSED = 4403;
const OFFLINE = "The table did not answer that, as the connection was down.";
const RECONNECTING = "Disconnected. Trying again… If Cutcard printed a new link, open that.";

/** @type {(receive: (message: any) => void) => Link} */
export function connect(receive) {
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Map<number, (reply: Reply) => void>} */
  const awaitingReply = new Map();
  let [lastId, failures, heartbeat, heardSincePing] = [0, 0, 0, true];

  /** @type {(() => void)[]} */
  const awaitingTable = [];

  /** @type {App["ask"]} */
  async function ask(message, patiently = false) {
    const reply = await send(message);
    if (!patiently || reply.error !== OFFLINE) return reply;
    await new Promise((resolve) => awaitingTable.push(() => resolve(null)));
    return ask(message, patiently);
  }

  /** @type {(message: object) => Promise<Reply>} */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve({ error: OFFLINE });
    socket.send(JSON.stringify({ ...message, id: ++lastId }));
    return new Promise((resolve) => awaitingReply.set(lastId, resolve));
  }

  function open() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/table?protocol=${PROTOCOL}`);
    socket.onmessage = hear;
    socket.onclose = ({ code }) => (code === LINK_CLOSED ? showClosed() : reconnect());
    heardSincePing = true;
    // A phone that slept or changed network can hold a dead socket that never closes.
    heartbeat = setInterval(() => {
      if (!heardSincePing) return reconnect();
      heardSincePing = false;
      ask({ type: "ping" });
    }, PING_MILLISECONDS);
  }

  /** @param {MessageEvent} event */
  function hear({ data }) {
    failures = 0;
    heardSincePing = true;
    showOffline(false);
    const message = JSON.parse(data);
    if (message.is_outdated) return location.reload();
    if (message.type === "dismissal") return showClosed();
    if (message.type === "table") for (const resume of awaitingTable.splice(0)) resume();
    if (message.type !== "reply") return receive(message);
    const id = message.id ?? lastId; // a malformed message's reply has none
    awaitingReply.get(id)?.(message);
    awaitingReply.delete(id);
  }

  function reconnect() {
    clearInterval(heartbeat);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = null;
    showOffline(true);
    for (const resolve of awaitingReply.values()) resolve({ error: OFFLINE });
    awaitingReply.clear();
    setTimeout(open, RETRY_MILLISECONDS[Math.min(failures++, RETRY_MILLISECONDS.length - 1)]);
  }

  open();
  return {
    ask,
    fetchSave: () => askOverHttp({}, (response) => response.blob()),
    loadSave: (file) => askOverHttp({ method: "PUT", body: file }, (response) => response.text()),
  };
}

/** @type {(options: RequestInit, read: (response: Response) => unknown) => Promise<Reply>} */
async function askOverHttp(options, read) {
  try {
    const response = await fetch("cutcard.db", options);
    if (!response.ok) return { error: await response.text() };
    return { error: null, result: await read(response) };
  } catch {
    return { error: OFFLINE };
  }
}

const showClosed = () => location.replace("closed.html");

/** @param {boolean} offline */
function showOffline(offline) {
  warn("offline", offline ? RECONNECTING : "");
  document.body.classList.toggle("offline", offline);
}
