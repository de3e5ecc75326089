// Brings the page up to date in place, so that focus, caret, scroll and transitions survive.
const SVG = "http://www.w3.org/2000/svg";
const NOT_THE_SERVERS = new Set(["style", "open", "data-copied"]);

export function morph(region, html) {
  const template = document.createElement("template");
  const drawn = region.namespaceURI === SVG;
  template.innerHTML = drawn ? `<svg>${html}</svg>` : html;
  const parsed = drawn ? template.content.firstChild : template.content;
  applyVars(...parsed.querySelectorAll("[data-vars]"));
  morphChildren(region, parsed);
}

// The policy forbids style attributes, but not the CSSOM.
function applyVars(...elements) {
  for (const { style, dataset } of elements) {
    const vars = new Map([...(dataset.vars ?? "").matchAll(/([\w-]+):([^;]*)/g)].map(([, name, value]) => [`--${name}`, value]));
    for (const name of [...style]) if (!vars.has(name)) style.removeProperty(name);
    for (const [name, value] of vars) style.setProperty(name, value);
  }
}

// A button never turns into another, and a field is found again wherever it has gone among its siblings.
function keyOf(node) {
  const { choice, input, value, step } = node.dataset ?? {};
  return [node.nodeName, node.id, choice, input, value, step].join();
}

function morphChildren(parent, model) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyOf(child);
    spare.get(key)?.push(child) ?? spare.set(key, [child]);
  }
  const wanted = [...model.childNodes].map((fresh) => {
    const old = spare.get(keyOf(fresh))?.shift();
    return old ? update(old, fresh) : fresh;
  });
  for (const unused of spare.values()) for (const node of unused) node.remove();
  // Moving a node would blur it, so the others move around the one with the focus.
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) return Object.assign(old, { data: fresh.data });
  const { vars } = old.dataset;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !NOT_THE_SERVERS.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !NOT_THE_SERVERS.has(name)) old.setAttribute(name, value);
  }
  if (vars !== old.dataset.vars) applyVars(old);
  if (!sentApart.has(old.id) || fresh.hasChildNodes()) morphChildren(old, fresh);
  return old;
}

// Regions inside a region are empty in its markup, and keep what they hold.
export const sentApart = new Set();
