// Shows what the server sends, keeps the connection, and remembers what a reload must not lose.
import { bySocket, byStream } from "./channel.js";
import { keepTyping, listenToFields, restoreTyping, showServersValues } from "./fields.js";
import { keepingFocus } from "./focus.js";
import { link, listenToHistory, showPlace, tableInLink } from "./history.js";
import { showParts } from "./morph.js";
import { play } from "./sound.js";
import { fingerIsDown, listenToTaps, notingChoices } from "./taps.js";

const MILLISECONDS = { beat: 2000, silence: 5000, retry: 1500, patience: 20_000 };
const FAILURES_BEFORE_RELOAD = 4;
const root = document.documentElement;
const [cover, words, again] = ["cover", "words", "again"].map((id) => document.getElementById(id));
const held = [];
let channel, way, page, greeted, silence, awaited, retry;
let [unanswered, failures] = [0, 0];

// A browser may refuse storage. The tab then remembers until it is reloaded.
function stored(storage, value) {
  try {
    if (value) window[storage].setItem(link, JSON.stringify(value));
    return JSON.parse(window[storage].getItem(link));
  } catch {
    return null;
  }
}

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("");
let memory = { tab: newId(), ...stored("sessionStorage") };

const ANSWERS = {
  parts: (parts) => notingChoices(() => keepingFocus(() => showParts(parts))),
  page(values) {
    page = values;
    document.title = page.title;
    root.lang = page.language;
    root.dataset.theme = page.theme;
    root.toggleAttribute("data-still", Boolean(page.still));
  },
  // It follows the frame that shows all that was sent before its ping.
  pong() {
    unanswered--;
    [greeted, failures, cover.hidden] = [true, 0, true];
  },
  remember(values) {
    const { settings, name, character, token } = values;
    stored("sessionStorage", (memory = values));
    stored("localStorage", { settings, name, character, token });
  },
  sound: (name) => play(name, page.volume),
  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
  end(why) {
    if (why === "moved") memory.tab = newId(); // A copy of this tab has taken its place.
    if (why === "moved" || why === "lost") return lose(true);
    // A damaged memory must not lock the visitor out.
    if (why === "input" && !greeted) ["sessionStorage", "localStorage"].forEach((it) => stored(it, {}));
    hangUp();
    tell(why, true);
  },
};

function hear(line) {
  held.push(JSON.parse(line));
  watch(MILLISECONDS.beat, ping);
  showNews();
}

// News waits while a finger is down, so that no button moves from under it.
function showNews() {
  if (fingerIsDown()) return;
  if (!greeted) keepTyping();
  for (const [kind, ...values] of held.splice(0)) ANSWERS[kind](...values);
  if (greeted) restoreTyping();
  if (unanswered || !greeted) return;
  root.removeAttribute("data-busy");
  showServersValues();
  showPlace(page);
}

function watch(milliseconds, then) {
  clearTimeout(silence);
  silence = setTimeout(then, milliseconds);
  awaited = then !== ping;
}

function ping() {
  unanswered++;
  channel.send('["ping"]');
  if (!awaited) watch(MILLISECONDS.silence, () => lose(true));
}

function send(...message) {
  if (!greeted) return false;
  root.toggleAttribute("data-busy", true);
  channel.send(JSON.stringify(message));
  ping();
  return true;
}

function tell(why, offerReload) {
  words.textContent = words.dataset[why] ?? words.dataset.ended;
  [cover.dataset.why, cover.hidden, again.hidden] = [why, false, !offerReload];
}

function greet() {
  const hello = { ...memory, ...stored("localStorage"), link, table: tableInLink() };
  channel.send(JSON.stringify(["hello", hello]));
  ping();
}

function hangUp() {
  channel?.close();
  clearTimeout(silence);
  clearTimeout(retry);
  [channel, greeted, retry, unanswered, held.length] = [null, false, null, 0, 0];
  root.toggleAttribute("data-busy", true);
}

function connect() {
  hangUp();
  channel = way(greet, hear, lose);
  watch(way === bySocket ? MILLISECONDS.silence : MILLISECONDS.patience, () => lose(false));
}

function lose(reached) {
  const tryStream = !reached && way === bySocket;
  hangUp();
  if (!reached) way = tryStream ? byStream : bySocket;
  if (!tryStream) tell("lost", ++failures >= FAILURES_BEFORE_RELOAD);
  retry = setTimeout(reconnect, tryStream || failures === 1 ? 0 : MILLISECONDS.retry);
}

// Another host may be at this address by now, and must not be sent this one's cookie.
async function reconnect() {
  hangUp();
  const answer = fetch(link, { signal: AbortSignal.timeout(MILLISECONDS.silence) });
  const html = await answer.then((response) => response.ok && response.text()).catch(() => null);
  if (!html) return lose(true);
  if (html.includes(document.scripts[0].getAttribute("src"))) connect();
  else location.reload();
}

// A phone that wakes may hold a connection that died long ago.
function wake() {
  if (document.hidden) return;
  if (greeted) ping();
  else if (retry) reconnect();
}

listenToFields(send);
listenToTaps(send, showNews);
listenToHistory(send);
for (const kind of ["visibilitychange", "online", "pageshow"]) addEventListener(kind, wake);
again.onclick = () => location.reload();
way = bySocket;
connect();
