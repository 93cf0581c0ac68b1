// The connection to the demo. An act is kept, and sent again after a break, until its outcome is
// known; the server does each only once.

const RETRY_MS = 400;
const waiting = new Map(); // by id: the act, and what to call with its outcome
let socket;

export function connect(onNews, onStatus) {
  socket = new WebSocket(`ws://${location.host}/socket${location.pathname}`);
  socket.onopen = () => {
    onStatus(true);
    for (const { act } of waiting.values()) socket.send(JSON.stringify(act));
  };
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    for (const outcome of news.outcomes) {
      waiting.get(outcome.id)?.settle(outcome);
      waiting.delete(outcome.id);
    }
    onNews(news);
  };
  socket.onclose = () => {
    onStatus(false);
    setTimeout(connect, RETRY_MS, onNews, onStatus);
  };
}

/** Resolves to `{id, failed, modal}`, with `choices` if an autocomplete has any. */
export function send(request) {
  const act = { ...request, id: crypto.randomUUID() };
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(act));
  return new Promise((settle) => waiting.set(act.id, { act, settle }));
}

export function isWaiting(message, control) {
  return [...waiting.values()].some(({ act }) => act.message === message && act.control === control);
}
