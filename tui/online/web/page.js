// Connects the page to its copy of the app, and keeps what a reload must not lose.
import { bySocket, byStream } from "./channel.js";
import { followCaret, listen } from "./input.js";
import { fit, show } from "./screen.js";

const RETRY_MILLISECONDS = 1500;
const [cover, words, again] = ["cover", "words", "again"].map((id) => document.getElementById(id));
const link = location.origin + location.pathname;
let channel, wayInUse;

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
    connect(wayInUse);
  },
  end(why) {
    channel.close();
    tell(why);
    if (why === "lost") reconnect(wayInUse, true); // As when a phone has slept.
    if (why === "input") stored("sessionStorage", {}); // So that a damaged memory cannot lock the tab out.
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
  channel.send(JSON.stringify(message));
}

function tell(word) {
  words.textContent = words.dataset[word];
  [cover.hidden, again.hidden] = [false, word === "lost"];
  document.title = "Meeple";
  followCaret(null);
}

function greeting() {
  const table = new URLSearchParams(location.search).get("table");
  return JSON.stringify({ size: fit(), tab, invited_to: table && table + location.hash.replace("#", "-"), link });
}

function hear(line) {
  const [kind, ...values] = JSON.parse(line);
  ANSWERS[kind](...values);
}

function connect(way) {
  channel?.close();
  channel = (wayInUse = way)(greeting, hear, (reached) => {
    if (!reached) return reconnect(way === bySocket ? byStream : bySocket, way === byStream);
    tell("lost");
    reconnect(way, true);
  });
}

// Another host may be at this address by now, and must not be sent this one's cookie.
async function reconnect(way, wait) {
  if (wait) await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
  const page = await fetch(link).then((answer) => answer.ok && answer.text()).catch(() => null);
  if (page && page.includes(document.scripts[0].getAttribute("src"))) return connect(way);
  if (page) return location.reload();
  tell("lost");
  reconnect(bySocket, true);
}

again.onclick = window.onhashchange = () => location.reload();
connect(bySocket);
listen(send);
