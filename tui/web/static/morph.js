// Brings the page up to date in place, so that focus, caret, scroll and transitions survive.
const SVG = "http://www.w3.org/2000/svg";
const NOT_THE_SERVERS = new Set(["style", "open", "data-copied"]);

// Regions inside a region are empty in its markup, and keep what they hold.
const sentApart = new Set();

export function showParts(parts) {
  for (const id in parts) sentApart.add(id);
  for (const [id, html] of Object.entries(parts)) {
    const region = document.getElementById(id);
    if (region) morph(region, html);
  }
}

function morph(region, html) {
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
    const pairs = [...(dataset.vars ?? "").matchAll(/([\w-]+):([^;]*)/g)];
    const vars = new Map(pairs.map(([, name, value]) => [`--${name}`, value]));
    for (const name of [...style]) if (!vars.has(name)) style.removeProperty(name);
    for (const [name, value] of vars) style.setProperty(name, value);
  }
}

// A button never turns into another.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { choice, input, step } = node.dataset;
  return [node.nodeName, node.id || node.classList[0], choice, input, step].join();
}

function morphChildren(parent, model) {
  // What holds the field in use is found again, however its like siblings have come and gone.
  const field = document.activeElement;
  const holds = (node) => node.querySelector?.(`#${CSS.escape(field.id)}`);
  const stays = field.id && field.dataset.input && parent.contains(field) && holds(model);
  const keyed = (node) => (stays && holds(node) ? `${node.nodeName} in use` : keyOf(node));
  const spare = new Map();
  for (const child of parent.childNodes) {
    const key = keyed(child);
    spare.get(key)?.push(child) ?? spare.set(key, [child]);
  }
  const wanted = [...model.childNodes].map((fresh) => {
    const old = spare.get(keyed(fresh))?.shift();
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
