// Prepares the page for textual-serve's terminal, and reconnects when the connection is lost.
"use strict";

const ENDED = 1000;
const REFUSED = 4000;
const startTerminal = window.onload;

// The terminal's script would fetch any address given as ?ping=.
history.replaceState(null, "", location.pathname);

function fontSize() {
  const fitting = (columns, rows) => Math.floor(Math.min(innerWidth / columns / 0.61, innerHeight / rows / 1.2));
  const large = fitting(122, 40);
  return large >= 13 ? Math.min(large, 20) : Math.min(Math.max(fitting(82, 24), 5), 22);
}

function closed(event) {
  const words = document.getElementById("words");
  const forGood = event.code === ENDED || event.code === REFUSED;
  words.textContent = words.dataset[forGood ? event.reason || "ended" : "lost"];
  document.getElementById("again").hidden = !forGood;
  if (!forGood) reloadWhenBack();
}

function reloadWhenBack() {
  const reload = (response) => (response.ok ? location.reload() : reloadWhenBack());
  setTimeout(() => fetch(location.pathname, { cache: "no-store" }).then(reload, reloadWhenBack), 2000);
}

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("close", closed);
  }

  // The terminal reports its focus before the connection is open, and after it has closed.
  send(data) {
    if (this.readyState === this.OPEN) super.send(data);
  }
};

window.onload = async () => {
  sessionStorage.tab ||= Math.random().toString(36).slice(2);
  const terminal = document.getElementById("terminal");
  terminal.dataset.sessionWebsocketUrl = new URL(`ws/${sessionStorage.tab}`, location).href.replace("http", "ws");
  terminal.dataset.fontSize = fontSize();
  document.getElementById("again").onclick = () => location.reload();
  await document.fonts.load("16px 'Roboto Mono'").catch(() => {});
  startTerminal();
  terminal.querySelector("textarea").focus();
};
