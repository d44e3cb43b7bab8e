// Students by tests. Only what is in view is drawn, on a canvas, so the class's size does not matter.
const grid = { box: byId("grid"), canvas: document.querySelector("#grid canvas"), row: 0, test: 0, width: 0 };
const ROW = 20, NAMES = 170, HEAD = 24;
const TONES = { W: "WA", T: "TLE", M: "MLE", O: "MLE", R: "RE", C: "CE", J: "CE" };

function layOutGrid() {
  const { box, canvas } = grid;
  const count = problem().tests.length;
  const height = HEAD + ROW * view.shown.length;
  box.style.height = `${height + 18}px`;
  canvas.parentNode.style.height = `${height}px`;
  grid.width = Math.max(8, Math.min(40, Math.floor((box.clientWidth - NAMES) / (count || 1))));
  canvas.parentNode.style.width = `${Math.max(box.clientWidth, NAMES + count * grid.width)}px`;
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
  const style = getComputedStyle(box), colours = {};
  const use = (name) => { pen.fillStyle = colours[name] ??= style.getPropertyValue("--" + name); };
  const xOf = (test) => NAMES + test * width - box.scrollLeft;
  const yOf = (row) => HEAD + row * ROW - box.scrollTop;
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
    label(student.name, 0, y, NAMES, "ink");
    if (!mark.tests) label(STATUS[mark.status], NAMES, y, wide, "muted");
    pen.font = `bold ${Math.min(11, width + 1)}px monospace`;
    pen.textAlign = "center";
    for (let test = left; test < (mark.tests?.length ?? 0) && xOf(test) < wide; ++test) {
      const letter = mark.tests[test], x = Math.max(NAMES, xOf(test));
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
    const x = Math.max(NAMES, xOf(test));
    label(tests[test].group ?? "", x + 1, 0, wide, "muted");
    use("muted");
    pen.fillRect(x, 4, 1, HEAD - 4);
  }
}

function describeCell(row, test) {
  const student = view.shown[row];
  if (!student) return;
  const mark = markOf(student);
  const status = STATUS[CODES[mark.tests?.[test]] ?? mark.status];
  byId("cell").textContent = `${student.name} · ${problem().tests[test]?.name ?? "overall"} · ${status}`;
}

const cellAt = ({ offsetX, offsetY }) => [
  offsetY < HEAD ? -1 : Math.floor((offsetY - HEAD + grid.box.scrollTop) / ROW),
  offsetX < NAMES ? -1 : Math.floor((offsetX - NAMES + grid.box.scrollLeft) / grid.width),
];

grid.canvas.addEventListener("mousemove", (event) => describeCell(...cellAt(event)));
grid.canvas.addEventListener("click", (event) => {
  const student = view.shown[cellAt(event)[0]];
  if (student) openStudent(student);
});
grid.box.addEventListener("keydown", (event) => {
  const { box, width } = grid;
  if (!view.shown.length || event.altKey || event.metaKey) return;
  const row = stepTo(event.key, grid.row, view.shown.length);
  const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (row === undefined && !side && event.key !== "Enter") return;
  event.preventDefault();
  if (event.key === "Enter") return openStudent(view.shown[grid.row]);
  grid.row = row ?? grid.row;
  grid.test = Math.max(0, Math.min(problem().tests.length - 1, grid.test + (side ?? 0)));
  const reveal = (now, start, size, room) => Math.min(start, Math.max(now, start + size - room));
  box.scrollTop = reveal(box.scrollTop, grid.row * ROW, ROW, box.clientHeight - HEAD);
  box.scrollLeft = reveal(box.scrollLeft, grid.test * width, width, box.clientWidth - NAMES);
  describeCell(grid.row, grid.test);
  drawGrid();
});
for (const type of ["scroll", "focus", "blur"]) grid.box.addEventListener(type, drawGrid);
addEventListener("resize", layOutGrid);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawGrid);
fill(byId("legend"), Array.from("WTMORJ", (letter) =>
  [el("span.badge." + TONES[letter], `${letter} ${STATUS[CODES[letter]]}`), " "]));
