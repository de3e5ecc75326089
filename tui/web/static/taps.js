// Turns taps, clicks and keys into messages, and drops those that were not meant.
import { handOver } from "./fields.js";

const PRESSABLE = "[data-choice], button[data-input], [data-target], [data-back], [data-copy]";
const SLIP_PIXELS = 20;
const MILLISECONDS = { seen: 250, doubleTap: 600, longestHold: 2000, copied: 2000 };
const shownAt = new WeakMap();
let press, released, lastTap;

function messageOf(element) {
  const { q, choice, input, value, step, target, back } = element.dataset;
  if (choice !== undefined) return ["choose", q, choice];
  if (step !== undefined) return ["step", q, input, Number(step)];
  if (input !== undefined) return ["change", q, input, Number(value)];
  if (target !== undefined) return ["target", target];
  if (back !== undefined || element.id === "sheet") return ["back"];
}

function pressable(element) {
  if (element.closest("input, select, a, summary")) return null;
  const outside = !element.closest("[role=dialog]") && element.closest("#sheet");
  return element.closest(PRESSABLE) ?? (outside || null);
}

const near = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= SLIP_PIXELS;

function places() {
  const placeOf = (button) => Object.assign(button.getBoundingClientRect(), { q: button.dataset.q });
  return new Map([...document.querySelectorAll("[data-choice]")].map((button) => [button, placeOf(button)]));
}

// Notes which choices a change brings or moves, since one that has only just come was not aimed at.
export function notingChoices(change) {
  const earlier = places();
  change();
  for (const [button, now] of places()) {
    const before = earlier.get(button);
    if (before?.q !== now.q || !near(before, now)) shownAt.set(button, performance.now());
  }
}

const unseen = (element) => performance.now() - shownAt.get(element) < MILLISECONDS.seen;

// The second half of a double tap counts only if it means the same as the first, as on a stepper.
function meant(element, { x, y }) {
  const tap = { x, y, at: performance.now(), meaning: String(messageOf(element)) };
  const second = lastTap && tap.at - lastTap.at < MILLISECONDS.doubleTap && near(tap, lastTap);
  const repeats = tap.meaning === lastTap?.meaning && element.matches("[data-input], [data-choice]");
  if (second && !repeats) return false;
  lastTap = tap;
  return !unseen(element);
}

function copy(button) {
  const text = button.dataset.copy;
  // Unlike navigator.clipboard, this also works on a page without TLS.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    button.toggleAttribute("data-copied", true);
    setTimeout(() => button.removeAttribute("data-copied"), MILLISECONDS.copied);
  };
  addEventListener("copy", fill);
  getSelection().selectAllChildren(button); // Safari copies only if something is selected.
  document.execCommand("copy");
  getSelection().removeAllRanges();
  removeEventListener("copy", fill);
}

export const fingerIsDown = () => Boolean(press);

export function listenToTaps(send, lifted) {
  function take(element) {
    const message = messageOf(element);
    if (message && send(...message)) handOver(element.dataset.q);
  }

  function lift() {
    clearTimeout(press?.timer);
    press = null;
    lifted();
  }

  addEventListener("pointerdown", (event) => {
    const element = event.isPrimary && event.button === 0 && pressable(event.target);
    lift();
    released = null;
    if (!element) return;
    const timer = setTimeout(lift, MILLISECONDS.longestHold);
    press = { element, x: event.x, y: event.y, timer, meant: meant(element, event) };
  });
  addEventListener("pointercancel", lift);
  // A browser makes no click of a press that slips off its button, or slips far on a touch screen.
  addEventListener("pointerup", (event) => {
    const under = document.elementFromPoint(event.x, event.y);
    const stillOn = under && pressable(under) === press?.element;
    if (press?.meant && (stillOn || near(press, event))) take(press.element);
    released = event.timeStamp;
    lift();
  });
  addEventListener("click", (event) => {
    const element = pressable(event.target);
    const byPointer = event.detail && released && event.timeStamp - released < MILLISECONDS.doubleTap;
    if (element?.dataset.copy) copy(element);
    if (element && !byPointer && !unseen(element)) take(element);
  });
  addEventListener("keydown", (event) => {
    const element = pressable(event.target);
    if (!element || !["Enter", " "].includes(event.key)) return;
    // A held key repeats only a step, and only a button clicks by itself.
    if (event.repeat ? !element.dataset.step : !element.matches("button")) event.preventDefault();
    if (!event.repeat && !element.matches("button")) take(element);
  });
}
