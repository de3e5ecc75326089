// Gives each page and sheet an entry in the browser's history. An entry holds the trail that leads to it.
export const link = location.origin + location.pathname;
let place, rewinding;

const rank = ({ table, depth }) => depth + (table ? 1000 : 0);

export function tableInLink() {
  const code = new URLSearchParams(location.search).get("table");
  return code && code + location.hash.replace("#", "-");
}

// A personal link stays as it is until it has been used, since its key must not go into a query.
function addressOf(table) {
  if (!table) return link;
  return table === tableInLink() ? location.href : `${link}?table=${encodeURIComponent(table)}`;
}

export function showPlace(now = place) {
  place = now;
  if (rewinding || !place) return;
  const { table, depth } = place;
  const trail = history.state ?? [{ table, depth }];
  const wanted = [...trail.filter((earlier) => rank(earlier) < rank(place)), { table, depth }];
  const address = addressOf(table);
  if (wanted.length > trail.length) {
    // A sheet at a table has the table's own entry under it.
    const level = table === trail.at(-1).table ? trail.at(-1).depth + 1 : 0;
    history.pushState([...trail, { table, depth: Math.min(level, depth) }], "", address);
    showPlace();
  } else if ((rewinding = wanted.length < trail.length)) history.go(wanted.length - trail.length);
  else if (JSON.stringify(wanted) !== JSON.stringify(history.state)) {
    history.replaceState(wanted, "", address);
  }
}

export function listenToHistory(send) {
  addEventListener("keydown", ({ key, isComposing, repeat }) => {
    const canClose = place?.depth || document.querySelector("#sheet *");
    if (key === "Escape" && canClose && !isComposing && !repeat) send("back");
  });
  addEventListener("popstate", ({ state }) => {
    if (!state) return location.reload(); // Another personal link to the same table.
    const { table, depth } = state.at(-1);
    if (rewinding) {
      rewinding = false;
      showPlace();
    } else if (table !== place?.table) send("go", table);
    else if (depth >= place.depth) showPlace(); // A sheet that was closed is gone.
    else for (let level = depth; level < place.depth; level++) send("back");
  });
}
