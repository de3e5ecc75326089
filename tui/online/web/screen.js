// Shows the app's frames. Words are real text, to be selected and copied. Backgrounds, lines and blocks
// are painted under them, so that they join up in any font and at any row height.

// Columns, rows and the largest font of each layout. The first that can be read is taken.
const LAYOUTS = [[122, 40, 20], [80, 24, 22], [44, 32, 17]];
const READABLE = 13;
const TOUCH_ROW = 20; // Two rows make a target for a finger.

// How thick each character's arms are: left, right, up, down.
const LINES = {
  "─": "1100", "━": "2200", "│": "0011", "┃": "0022", "┌": "0101", "┐": "1001", "└": "0110", "┘": "1010",
  "┏": "0202", "┓": "2002", "┗": "0220", "┛": "2020", "├": "0111", "┤": "1011", "┬": "1101", "┴": "1110",
  "┼": "1111", "┿": "2211", "╋": "2222", "╭": "0101", "╮": "1001", "╰": "0110", "╯": "1010",
};
// Each block's left, top, right and bottom in its cell, and how opaque it is.
const BLOCKS = {
  "▀": [0, 0, 1, 0.5, 1], "▌": [0, 0, 0.5, 1, 1], "▐": [0.5, 0, 1, 1, 1],
  "░": [0, 0, 1, 1, 0.25], "▒": [0, 0, 1, 1, 0.5], "▓": [0, 0, 1, 1, 0.75],
  ...Object.fromEntries([..."▁▂▃▄▅▆▇█"].map((block, index) => [block, [0, (7 - index) / 8, 1, 1, 1]])),
};

export const screen = document.getElementById("screen");
export const cell = { width: 1, height: 1 };
const lines = document.getElementById("rows");
const canvas = screen.querySelector("canvas");
const pen = canvas.getContext("2d");
let rows = [];
let size = [0, 0];
let spots = [];

// Chooses the font for the window, and returns how many cells fit.
export function fit() {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  pen.font = `100px ${getComputedStyle(screen).fontFamily}`;
  const advance = pen.measureText("0").width / 100;
  const fonts = LAYOUTS.map(([across, down, most]) => Math.min(width / across / advance, height / down / 1.15, most));
  const chosen = fonts.findIndex((font) => font >= Math.min(READABLE, Math.max(...fonts)));
  const font = Math.floor(fonts[chosen] * 20) / 20;
  const least = matchMedia("(any-pointer: coarse)").matches ? TOUCH_ROW : 0;
  cell.width = font * advance;
  cell.height = Math.min(Math.max(Math.round(font * 1.2), least), Math.floor((height / LAYOUTS[chosen][1]) * 4) / 4);
  screen.style.fontSize = `${font}px`;
  screen.style.setProperty("--row", `${cell.height}px`);
  layOut();
  return [Math.floor(width / cell.width + 0.001), Math.floor(height / cell.height)];
}

export function show(frame) {
  const resized = String(frame.size) !== String(size);
  ({ size, spots } = frame);
  document.documentElement.style.background = document.body.style.background = frame.ground;
  rows = Array.from({ length: size[1] }, (_, y) => frame.rows[y] ?? rows[y]);
  if (resized) layOut();
  else for (const y in frame.rows) drawRow(Number(y));
}

export function cellAt({ clientX, clientY }) {
  const { left, top } = screen.getBoundingClientRect();
  return [Math.floor((clientX - left) / cell.width), Math.floor((clientY - top) / cell.height)];
}

// The topmost of the app's places at a cell: its left, top, width and height, and whether it can be clicked.
export function spotAt([x, y]) {
  return spots.findLast(([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height);
}

function layOut() {
  const [width, height] = [size[0] * cell.width, size[1] * cell.height];
  [canvas.width, canvas.height] = [width, height].map((pixels) => Math.round(pixels * devicePixelRatio));
  for (const { style } of [screen, canvas]) [style.width, style.height] = [`${width}px`, `${height}px`];
  lines.replaceChildren(...rows.map(() => document.createElement("div")));
  rows.forEach((_, y) => drawRow(y));
}

// From cells to the device's own pixels, so that neighbours meet without a seam.
const across = (x) => Math.round(x * cell.width * devicePixelRatio);
const down = (y) => Math.round(y * cell.height * devicePixelRatio);

function fill(colour, left, top, right, bottom, opacity = 1) {
  [pen.fillStyle, pen.globalAlpha] = [colour, opacity];
  pen.fillRect(across(left), down(top), across(right) - across(left), down(bottom) - down(top));
  pen.globalAlpha = 1;
}

function drawLine(colour, character, x, y) {
  const thin = Math.max(Math.round(devicePixelRatio), 1);
  const [middleX, middleY] = [across(x + 0.5), down(y + 0.5)].map((pixel) => pixel + (thin % 2) / 2);
  const ends = [[across(x), middleY], [across(x + 1), middleY], [middleX, down(y)], [middleX, down(y + 1)]];
  const arms = ends.map((end, side) => [end, Number(LINES[character][side])]).filter(([, weight]) => weight);
  const radius = "╭╮╰╯".includes(character) ? across(0.4) : 0;
  pen.strokeStyle = colour;
  arms.forEach(([end, weight], index) => {
    const [next, nextWeight] = arms[(index + 1) % arms.length];
    if (index && arms.length === 2) return;
    pen.lineWidth = thin * (2 * Math.min(weight, nextWeight) - 1);
    pen.beginPath();
    pen.moveTo(...end);
    pen.arcTo(middleX, middleY, ...next, radius);
    pen.lineTo(...next);
    pen.stroke();
  });
}

function drawRow(y) {
  const spans = [];
  let x = 0;
  for (const [cells, front, back, classes] of rows[y]) {
    fill(back, x, y, x + cells.length, y + 1);
    // Only ASCII is sure to be a cell wide in the font. Anything else gets a box of its own.
    const pieces = [];
    for (let character of cells) {
      if (BLOCKS[character]) {
        const [left, top, right, bottom, opacity] = BLOCKS[character];
        fill(front, x + left, y + top, x + right, y + bottom, opacity);
      } else if (LINES[character]) drawLine(front, character, x, y);
      if (BLOCKS[character] || LINES[character]) character = " ";
      const [last, plain] = [pieces.at(-1), /^[ -~]$/.test(character)];
      if (last && (!character || (plain && last.plain))) [last.text, last.cells] = [last.text + character, last.cells + 1];
      else pieces.push({ text: character, cells: 1, plain });
      x += 1;
    }
    for (const piece of pieces) {
      const className = !piece.plain && piece.cells === 2 ? `${classes} wide` : classes;
      const span = Object.assign(document.createElement("span"), { textContent: piece.text, className });
      Object.assign(span.style, { color: front, width: `${piece.cells * cell.width}px` });
      spans.push(span);
    }
  }
  lines.children[y].replaceChildren(...spans);
}
