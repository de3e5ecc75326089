// Keeps the focus, and the end of a log, where a keyboard and a screen reader expect them.
const [main, sheet] = ["main", "sheet"].map((id) => document.getElementById(id));
let opener, byKeyboard;

addEventListener("keydown", ({ target }) => (byKeyboard ||= !target.matches("input")), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

const dialog = () => sheet.querySelector("[role=dialog]");
const questionIn = (element) => element?.querySelector("[data-q]")?.dataset.q;
const atEnd = (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 8;
const logs = () => [...document.querySelectorAll("[role=log]")];

function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: !byKeyboard });
}

// A phone's keyboard would cover the page, so only a field that asks for it gets the focus.
function enter(area) {
  const obvious = byKeyboard && area.querySelector("[data-obvious]");
  focus(area.querySelector("[autofocus]") || obvious || area);
}

export function keepingFocus(change) {
  const [focused, wasOpen, asked] = [document.activeElement, dialog(), questionIn(dialog())];
  const area = focused.closest("#ask, #main");
  const scrolledBack = logs().filter((log) => !atEnd(log));
  change();
  for (const log of logs()) if (!scrolledBack.includes(log)) log.scrollTop = log.scrollHeight;
  main.inert = Boolean(dialog());
  const lost = document.activeElement === document.body || document.activeElement === area;
  if (dialog()) {
    if (!wasOpen) opener = focused;
    const typing = document.activeElement.matches("#sheet input");
    const another = asked !== questionIn(dialog());
    if (!sheet.contains(document.activeElement) || (another && !typing)) enter(dialog());
  } else if (wasOpen && opener !== document.body && opener.isConnected) {
    focus(opener);
  } else if (lost && (wasOpen || area)) {
    enter(document.getElementById("ask") ?? main);
  }
}
