// Connects the page to its copy of the app, and keeps what a reload must not lose.
import { followCaret, listen } from "./input.js";
import { fit, show } from "./screen.js";

const FOR_GOOD = 4000; // After any other closing code, the page reconnects by itself.
const RETRY_MILLISECONDS = 1500;
const [cover, words, again] = ["cover", "words", "again"].map((id) => document.getElementById(id));
const link = location.origin + location.pathname;
let socket;

// A browser may refuse storage. The tab then remembers until it is reloaded.
function stored(storage, value) {
  try {
    if (value) window[storage].setItem(link, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(link));
  } catch {
    return null;
  }
}

let tab = stored("sessionStorage") ?? stored("localStorage") ?? {};

const ANSWERS = {
  frame(frame) {
    cover.hidden = true;
    show(frame);
    followCaret(frame.caret);
  },
  title(title, language) {
    document.title = title;
    document.documentElement.lang = language;
  },
  remember(state) {
    // The address is the table's own link.
    if (state.player) {
      const address = state.table ? `${link}?table=${encodeURIComponent(state.table)}` : link;
      if (address !== location.href) history.replaceState(null, "", address);
    }
    stored("sessionStorage", (tab = state));
    const { settings, name, character, token } = state;
    stored("localStorage", { settings, name, character, token });
  },
  become(player, name) {
    tab = { settings: tab.settings, player, name };
    connect();
  },
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("", text); // A page without TLS has no clipboard.
    }
  },
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
};

function send(...message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function tell(word, forGood) {
  words.textContent = words.dataset[word];
  [cover.hidden, again.hidden] = [false, !forGood];
  document.title = "Meeple";
  followCaret(null);
}

function connect() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = new WebSocket(new URL("ws", link).href.replace("http", "ws"));
  socket.onopen = () => {
    const table = new URLSearchParams(location.search).get("table");
    const invited_to = table && table + location.hash.replace("#", "-");
    socket.send(JSON.stringify({ size: fit(), tab, invited_to, link }));
  };
  socket.onmessage = ({ data }) => {
    const [kind, ...values] = JSON.parse(data);
    ANSWERS[kind](...values);
  };
  socket.onclose = ({ code, reason }) => {
    tell(code === FOR_GOOD ? reason : "lost", code === FOR_GOOD);
    if (reason === "input") stored("sessionStorage", {}); // So that a damaged memory cannot lock the tab out.
    if (code !== FOR_GOOD) setTimeout(connect, RETRY_MILLISECONDS);
  };
}

again.onclick = window.onhashchange = () => location.reload();
connect();
listen(send);
