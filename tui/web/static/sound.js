// Plays the server's sound effects. A browser allows that only after a tap or a key.
const STALE_MILLISECONDS = 400;
const effects = {};
let context;

for (const kind of ["click", "keydown"]) {
  addEventListener(kind, () => (context ??= new AudioContext()).resume());
}

async function load(name) {
  const response = await fetch(new URL(`sound/${name}.wav`, import.meta.url));
  return context.decodeAudioData(await response.arrayBuffer());
}

export async function play(name, volume) {
  if (!volume || !context) return;
  const asked = performance.now();
  const buffer = await (effects[name] ??= load(name).catch(() => (effects[name] = null)));
  if (!buffer || performance.now() - asked > STALE_MILLISECONDS) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(new GainNode(context, { gain: (volume / 100) ** 2 })).connect(context.destination);
  source.start();
}
