// Students by tests. Only what is in view is drawn, on a canvas, so the class's size does not matter.
const grid = { box: byId("grid"), canvas: document.querySelector("canvas"), row: 0, test: 0, width: 0, names: 0 };
const ROW = 20, HEAD = 24;
/** @type {Record<string, string>} */
const TONES = { W: "WA", T: "TLE", M: "MLE", O: "MLE", R: "RE", C: "CE", J: "CE" };

function layOutGrid() {
  const { box, canvas } = grid;
  const count = problem().tests.length;
  const height = HEAD + ROW * view.shown.length;
  box.style.height = `${height + 18}px`;
  canvas.parentElement.style.height = `${height}px`;
  grid.names = Math.min(170, Math.floor(0.4 * box.clientWidth));
  grid.width = Math.max(8, Math.min(40, Math.floor((box.clientWidth - grid.names) / (count || 1))));
  canvas.parentElement.style.width = `${Math.max(box.clientWidth, grid.names + count * grid.width)}px`;
  grid.row = Math.max(0, Math.min(grid.row, view.shown.length - 1));
  grid.test = Math.max(0, Math.min(grid.test, count - 1));
  byId("cell").textContent = "In the table's order. Point at a cell, or use the arrow keys.";
  drawGrid();
}

function drawGrid() {
  const { box, canvas, width } = grid;
  const { tests } = problem();
  const wide = box.clientWidth, high = Math.min(box.clientHeight, HEAD + ROW * view.shown.length);
  Object.assign(canvas, { width: wide * devicePixelRatio, height: high * devicePixelRatio });
  Object.assign(canvas.style, { width: `${wide}px`, height: `${high}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  const style = getComputedStyle(box), colours = /** @type {Record<string, string>} */ ({});
  /** @param {string} name */
  const use = (name) => { pen.fillStyle = colours[name] ??= style.getPropertyValue("--" + name); };
  /** @param {number} test */
  const xOf = (test) => grid.names + test * width - box.scrollLeft;
  /** @param {number} row */
  const yOf = (row) => HEAD + row * ROW - box.scrollTop;
  /** @type {(text: string, x: number, y: number, room: number, tone: string) => void} */
  const label = (text, x, y, room, tone) => {
    use("card");
    pen.fillRect(x, y, wide, ROW);
    use(tone);
    pen.fillText(text, x + 2, y + ROW / 2);
    use("card");
    pen.fillRect(x + room - 6, y, wide, ROW);
  };
  const top = Math.max(0, Math.floor(box.scrollTop / ROW)), left = Math.max(0, Math.floor(box.scrollLeft / width));

  for (let row = top; row < view.shown.length && yOf(row) < high; ++row) {
    const student = view.shown[row], mark = markOf(student), y = yOf(row);
    pen.font = `12px ${style.fontFamily}`;
    pen.textAlign = "left";
    label(student.name, 0, y, grid.names, "ink");
    if (!mark.tests) label(STATUS[mark.status], grid.names, y, wide, "muted");
    pen.font = `bold ${Math.min(11, width + 1)}px monospace`;
    pen.textAlign = "center";
    for (let test = left; test < (mark.tests?.length ?? 0) && xOf(test) < wide; ++test) {
      const letter = mark.tests[test], x = Math.max(grid.names, xOf(test));
      use(TONES[letter] ?? "pass");
      pen.fillRect(x, y + 1, xOf(test + 1) - x - 1, ROW - 2);
      use("card");
      if (letter !== "A") pen.fillText(letter, xOf(test) + (width - 1) / 2, y + ROW / 2 + 1);
    }
  }
  if (document.activeElement === box && view.shown.length) {
    use("ink");
    Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth: 2 });
    pen.strokeRect(xOf(grid.test) - 1, yOf(grid.row), width + 1, ROW);
  }

  use("card");
  pen.fillRect(0, 0, wide, HEAD);
  pen.font = `12px ${style.fontFamily}`;
  pen.textAlign = "left";
  for (let test = left; test < tests.length && xOf(test) < wide; ++test) {
    if (test > left && tests[test].group === tests[test - 1].group) continue;
    const x = Math.max(grid.names, xOf(test));
    label(tests[test].group ?? "", x + 1, 0, wide, "muted");
    use("muted");
    pen.fillRect(x, 4, 1, HEAD - 4);
  }
}

/**
 * @param {number} row
 * @param {number} test
 */
function describeCell(row, test) {
  const student = view.shown[row];
  if (!student) return;
  const mark = markOf(student);
  const status = STATUS[CODES[mark.tests?.[test]] ?? mark.status];
  byId("cell").textContent = `${student.name} · ${problem().tests[test]?.name ?? "overall"} · ${status}`;
}

/** @type {(event: MouseEvent) => [row: number, test: number]} */
const cellAt = ({ offsetX, offsetY }) => [
  offsetY < HEAD ? -1 : Math.floor((offsetY - HEAD + grid.box.scrollTop) / ROW),
  offsetX < grid.names ? -1 : Math.floor((offsetX - grid.names + grid.box.scrollLeft) / grid.width),
];

grid.canvas.addEventListener("mousemove", (event) => describeCell(...cellAt(event)));
/** @type {(row: number, test: number) => void} */
function moveInGrid(row, test) {
  const { box, width } = grid;
  grid.row = row;
  grid.test = Math.max(0, Math.min(problem().tests.length - 1, test));
  /** @type {(now: number, start: number, size: number, room: number) => number} */
  const reveal = (now, start, size, room) => Math.min(start, Math.max(now, start + size - room));
  box.scrollTop = reveal(box.scrollTop, grid.row * ROW, ROW, box.clientHeight - HEAD);
  box.scrollLeft = reveal(box.scrollLeft, grid.test * width, width, box.clientWidth - grid.names);
  describeCell(grid.row, grid.test);
  drawGrid();
}

/** @type {(row: number, test: number) => void} */
function openCell(row, test) {
  if (!view.shown[row]) return;
  // A click on a name chooses no test.
  openStudent({ student: view.shown[row], problem: view.problem, test: test < 0 ? table.only?.test : test },
    (last) => moveInGrid(view.shown.indexOf(last), test < 0 ? Math.ceil(grid.box.scrollLeft / grid.width) : test));
}

grid.canvas.addEventListener("click", (event) => openCell(...cellAt(event)));
grid.box.addEventListener("keydown", (event) => {
  if (!view.shown.length || event.altKey || event.metaKey) return;
  const row = stepTo(event.key, grid.row, view.shown.length);
  const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (row === undefined && !side && event.key !== "Enter") return;
  event.preventDefault();
  if (event.key === "Enter") openCell(grid.row, grid.test);
  else moveInGrid(row ?? grid.row, grid.test + (side ?? 0));
});
for (const type of ["scroll", "focus", "blur"]) grid.box.addEventListener(type, drawGrid);
addEventListener("resize", layOutGrid);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawGrid);
fill(byId("legend"), Array.from("WTMORJ", (letter) =>
  [el("span.badge." + TONES[letter], `${letter} ${STATUS[CODES[letter]]}`), " "]));
