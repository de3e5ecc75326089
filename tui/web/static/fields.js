// What is being typed is the visitor's. Any other value is the server's.
const SLIDE_MILLISECONDS = 100;
const typed = new Map(); // Each field, with the question that it was typed for.
const unsent = new Map(); // By a field's id, what it held when the connection was lost.
let sliding;

export function listenToFields(send) {
  function change(field) {
    const { q, input } = field.dataset;
    const value = field.matches("select, [type=range]") ? Number(field.value) : field.value;
    return send("change", q, input, value);
  }

  function edited({ target, isComposing }) {
    if (!target.dataset.input) return;
    if (target.matches("input")) typed.set(target, target.dataset.q);
    if (target.type !== "range") return isComposing || change(target);
    sliding ??= setTimeout(() => {
      sliding = null;
      change(target);
    }, SLIDE_MILLISECONDS);
  }

  addEventListener("input", edited);
  addEventListener("compositionend", edited);
  addEventListener("change", ({ target }) => {
    sliding = clearTimeout(sliding);
    if (target.type === "range" && change(target)) typed.delete(target);
  });
  addEventListener("keydown", (event) => {
    const field = event.target;
    // Safari marks the Enter that ends a composition only by this code.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    if (!field.matches("input[data-input]")) return;
    event.preventDefault();
    const { q, then } = field.dataset;
    const choice = then || document.querySelector(`[data-obvious][data-q="${q}"]`)?.dataset.choice;
    if (event.repeat || !choice || !send("choose", q, choice)) return;
    handOver(q);
    field.select(); // What is typed before the answer comes begins a new line.
  });
}

// The server may have missed some typing, or have started anew, and be slow to show the field again.
export function keepTyping() {
  for (const field of typed.keys()) {
    if (field.isConnected && field.type === "text" && !field.inputMode) unsent.set(field.id, field.value);
  }
}

export function restoreTyping() {
  for (const [id, value] of unsent) {
    const field = document.getElementById(id);
    if (!field) continue;
    unsent.delete(id);
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// Once its question is answered, the server may empty or correct a field.
export function handOver(question) {
  for (const [field, q] of typed) if (q === question) typed.delete(field);
}

export function showServersValues() {
  for (const [field, q] of typed) {
    if (q !== field.dataset.q || field !== document.activeElement) typed.delete(field);
  }
  for (const field of document.querySelectorAll("input[data-input]:not([type=password])")) {
    if (!typed.has(field) && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
  for (const option of document.querySelectorAll("option[selected]")) option.selected ||= true;
}
