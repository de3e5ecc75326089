// The two ways to the server. Each calls `opened`, tells `heard` each line, and returns how to send and
// to close. `lost` is told whether the server was ever reached.
const here = (path) => new URL(path, import.meta.url).href;

export function bySocket(opened, heard, lost) {
  const socket = new WebSocket(here("ws").replace("http", "ws"));
  let reached = false;
  socket.onopen = () => {
    reached = true;
    opened();
  };
  socket.onmessage = ({ data }) => heard(data);
  socket.onclose = () => lost(reached);
  return {
    send: (line) => socket.readyState === WebSocket.OPEN && socket.send(line),
    close() {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    },
  };
}

export function byStream(opened, heard, lost) {
  const url = here(`stream/${crypto.getRandomValues(new Uint32Array(2)).join("")}`);
  const stop = new AbortController();
  const waiting = [];
  let reached = false;

  function fail() {
    if (stop.signal.aborted) return;
    stop.abort();
    lost(reached);
  }

  // One request at a time keeps the order.
  async function post() {
    while (waiting.length) {
      const count = waiting.length;
      const { ok } = await fetch(url, { method: "POST", body: waiting.join("\n"), signal: stop.signal });
      if (!ok) return fail();
      waiting.splice(0, count);
    }
  }

  const send = (line) => reached && waiting.push(line) === 1 && post().catch(fail);

  async function read() {
    const response = await fetch(url, { signal: stop.signal });
    if (!(reached = response.ok)) return;
    opened();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", piece; !(piece = await reader.read()).done; ) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop();
      for (const line of lines) line ? heard(line) : send("");
    }
  }

  read().then(fail, fail);
  return { send, close: () => stop.abort() };
}
