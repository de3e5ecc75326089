// Passes keys, text, clicks, taps, swipes and the window's size on to the app.
import { cell, cellAt, fit, screen, spotAt } from "./screen.js";

const NAMED = /^(Enter|Escape|Tab|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|F[1-46-9])$/;
const BROWSERS_OWN = /^ctrl\+([cvxrltwnfpq0=+-]|tab|insert|page\w+)$|^shift\+insert$|^alt\+(left|right)$/;
const PADDING = " ".repeat(8); // Some phones report a Backspace only if it has something to delete.
const AFTER_TAP_MILLISECONDS = 1500;
const LONGEST_PASTE = 2000;

const field = document.getElementById("field");
const graphemes = (text) => (Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map((it) => it.segment) : [...text]);
let byTouch = matchMedia("(pointer: coarse)").matches;
let caret = null;
let passedOn = PADDING;
let tappedAt = -Infinity;

function emptyField() {
  field.value = passedOn = PADDING;
}

// The field has the focus only while the app has a caret, and on a touch screen only after a tap that asks for it.
export function followCaret(place) {
  const appeared = place?.[1] !== caret?.[1];
  if (appeared && field.type !== "text") emptyField();
  caret = place;
  if (caret) {
    const [x, y, kind] = caret;
    Object.assign(field.style, { left: `${x * cell.width}px`, top: `${y * cell.height}px` });
    const type = kind === "secret" && byTouch ? "password" : "text";
    if (field.type !== type) field.type = type;
    field.inputMode = kind === "digits" ? "numeric" : "text";
    const opened = appeared && kind !== "digits" && performance.now() - tappedAt < AFTER_TAP_MILLISECONDS;
    if (byTouch ? opened : getSelection().isCollapsed) focusField();
  } else field.blur();
  keepFieldInView();
}

function focusField() {
  if (document.activeElement === field) return;
  emptyField();
  field.focus({ preventScroll: true });
}

// The on-screen keyboard covers the bottom of the window, so the screen slides up, as far as keeps the caret in view.
function keepFieldInView() {
  const visible = visualViewport.offsetTop + visualViewport.height + scrollY;
  const typing = caret && document.activeElement === field && visualViewport.scale < 1.01;
  const top = typing ? Math.max(visible - screen.offsetHeight, (3 - caret[1]) * cell.height) : 0;
  screen.style.top = `${Math.min(top, 0)}px`;
}

function keyName(event) {
  const [named, alt] = [NAMED.test(event.key), event.altKey && /^[a-z]$|../.test(event.key)];
  if (event.isComposing || event.keyCode === 229 || event.metaKey) return null;
  if (!named && [...event.key].length !== 1) return null;
  const base = event.key === " " ? "space" : event.key.replace("Arrow", "").toLowerCase();
  if (event.getModifierState("AltGraph")) return base;
  // Under another alphabet, Ctrl+C is still the key in C's place.
  const latin = event.ctrlKey && !/^[ -~]+$/.test(base) ? event.code.replace("Key", "").toLowerCase() : base;
  const name = `${event.ctrlKey ? "ctrl+" : ""}${alt ? "alt+" : ""}${named && event.shiftKey ? "shift+" : ""}${latin}`;
  return BROWSERS_OWN.test(name) || (event.ctrlKey && event.shiftKey) ? null : name;
}

function listenToKeys(send) {
  addEventListener("keydown", (event) => {
    const name = keyName(event);
    if (!name || event.target.tagName === "BUTTON" || !document.getElementById("cover").hidden) return;
    const types = [...event.key].length === 1 && !/^(ctrl|alt)\+/.test(name);
    // A phone's keyboard must see its own letters arrive, or it cannot compose or suggest.
    if (byTouch && event.target === field && (types || (name === "backspace" && passedOn !== PADDING))) return;
    event.preventDefault();
    emptyField();
    send("key", name, types ? event.key : null);
  });
  // Input methods rewrite what they have typed, so the app is told the difference.
  field.addEventListener("input", (event) => {
    const [before, after] = [passedOn, field.value].map(graphemes);
    let same = 0;
    while (same < before.length && before[same] === after[same]) same += 1;
    for (const _ of before.slice(same)) send("key", "backspace", null);
    if (same < after.length) send("paste", after.slice(same).join("").slice(0, LONGEST_PASTE));
    passedOn = field.value;
    if (!event.isComposing && !passedOn.startsWith(PADDING)) emptyField();
  });
  addEventListener("paste", (event) => {
    event.preventDefault();
    emptyField();
    send("paste", [...event.clipboardData.getData("text")].slice(0, LONGEST_PASTE).join(""));
  });
}

function listenToPointers(send) {
  const clickable = (place) => spotAt(place)?.[4];
  let swipe = null;
  let unscrolled = 0;

  function scroll(place, pixels) {
    for (unscrolled += pixels; Math.abs(unscrolled) >= cell.height; unscrolled -= Math.sign(unscrolled) * cell.height) {
      send(unscrolled > 0 ? "scroll-down" : "scroll-up", ...place);
    }
  }

  addEventListener("pointerdown", (event) => {
    [byTouch, unscrolled] = [event.pointerType !== "mouse", 0];
    swipe = byTouch && event.isPrimary ? { place: cellAt(event), y: event.clientY } : null;
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") screen.style.cursor = clickable(cellAt(event)) ? "pointer" : "";
    else if (swipe) {
      scroll(swipe.place, swipe.y - event.clientY);
      swipe.y = event.clientY;
    }
  });
  screen.addEventListener("wheel", (event) => {
    const pixels = event.deltaMode ? event.deltaY * cell.height : event.deltaY;
    if (!event.ctrlKey) scroll(cellAt(event), Math.max(Math.min(pixels, cell.height), -cell.height));
  }, { passive: true });
  // A tap must not take the focus from the field, nor a quick second click select a button's words.
  screen.addEventListener("mousedown", (event) => {
    if (byTouch || (event.detail > 1 && clickable(cellAt(event)))) event.preventDefault();
  });
  screen.addEventListener("click", (event) => {
    if (byTouch) getSelection().type === "Range" && document.activeElement !== field && getSelection().removeAllRanges();
    else if (getSelection().toString()) return;
    const place = cellAt(event);
    tappedAt = performance.now();
    // An iPhone opens its keyboard only during the tap itself, and no phone does for a field that has the focus.
    if (byTouch) field.blur();
    if (caret && (!byTouch || spotAt(place) === spotAt(caret))) focusField();
    send("click", ...place);
  });
}

export function listen(send) {
  listenToKeys(send);
  listenToPointers(send);
  let fittedWidth = innerWidth;
  function refit() {
    // Where the on-screen keyboard shrinks the window itself, the layout stays as it is.
    if (!(byTouch && document.activeElement === field && innerWidth === fittedWidth)) send("size", ...fit());
    fittedWidth = innerWidth;
    keepFieldInView();
  }
  addEventListener("resize", refit);
  for (const kind of ["resize", "scroll"]) visualViewport.addEventListener(kind, keepFieldInView);
  for (const kind of ["focus", "blur"]) field.addEventListener(kind, keepFieldInView);
}
