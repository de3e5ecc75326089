// What is being typed is the visitor's. Any other value is the server's.
const SLIDE_MILLISECONDS = 100;
const typed = new Set();
let sliding;

function valueOf(field) {
  return field.matches("select, [type=range]") ? Number(field.value) : field.value;
}

export function listenToFields(send) {
  const change = (field) => send("change", field.dataset.q, field.dataset.input, valueOf(field));

  function edited({ target, isComposing }) {
    if (!target.dataset.input) return;
    if (target.matches("input")) typed.add(target);
    if (target.type !== "range") return isComposing || change(target);
    sliding ??= setTimeout(() => {
      sliding = null;
      change(target);
    }, SLIDE_MILLISECONDS);
  }

  addEventListener("input", edited);
  addEventListener("compositionend", edited);
  addEventListener("change", ({ target }) => {
    if (target.type !== "range") return;
    sliding = clearTimeout(sliding);
    typed.delete(target);
    change(target);
  });
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keydown", (event) => {
    const field = event.target;
    // Safari marks the Enter that ends a composition only by this code.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    if (!field.matches("input[data-input]")) return;
    event.preventDefault();
    const { q, then } = field.dataset;
    const choice = then || document.querySelector(`[data-obvious][data-q="${q}"]`)?.dataset.choice;
    if (event.repeat || !choice) return;
    handOver(q);
    field.select(); // What is typed before the answer comes begins a new line.
    send("choose", q, choice);
  });

  // For after a loss, in which the server may have missed some typing, or have started anew.
  return () => [...typed].filter((field) => field.isConnected).forEach(change);
}

// Once its question is answered, the server may empty or correct a field.
export function handOver(question) {
  for (const field of typed) if (field.dataset.q === question || !field.isConnected) typed.delete(field);
}

export function showServersValues() {
  for (const field of document.querySelectorAll("input[data-input]:not([type=password])")) {
    if (!typed.has(field) && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
  for (const option of document.querySelectorAll("option[selected]")) option.selected ||= true;
}
