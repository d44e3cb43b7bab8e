// The headline figures and the three charts. Every bar is a button that filters the table.
function drawFigures() {
  const marks = students.map(markOf);
  const scores = marks.map((mark) => mark.score).filter((score) => score !== undefined);
  scores.sort((a, b) => a - b);
  const count = scores.length;
  const median = (scores[(count - 1) >> 1] + scores[count >> 1]) / 2;
  const mean = scores.reduce((sum, score) => sum + score, 0) / count;
  /** @type {(label: string, value: Child, note?: Child) => HTMLElement} */
  const figure = (label, value, note) =>
    el("div", el("dt", label), el("dd", value, note && el("small", " ", note)));
  const accepted = marks.filter((mark) => mark.status === "AC").length;
  fill(byId("figures"),
    figure("Marked", count, `of ${marks.length}`),
    figure("Accepted", accepted, count > 0 && `${Math.floor(100 * accepted / count)}%`),
    figure("Mean score", count ? scoreText(Math.floor(mean * 10 + 1e-6) / 10) : "–"),
    figure("Median", count ? scoreText(median) : "–"),
    marks.some((mark) => mark.late !== undefined) && figure("Late", marks.filter((mark) => mark.late).length),
    figure("Tests", problem().tests.length, problem().limits));
}

/**
 * `binOf` gives a mark's position in `bins`, or undefined.
 * @param {{label: string, meaning: string, tone: string}[]} bins
 * @param {(mark: Mark) => number} binOf
 */
function histogram(bins, binOf) {
  const members = bins.map(() => /** @type {Student[]} */ ([]));
  for (const student of students) members[binOf(markOf(student))]?.push(student);
  const most = Math.max(1, ...members.map((list) => list.length));
  return el("div.columns", bins.map(({ label, meaning, tone }, at) => {
    const count = members[at].length;
    const bar = el("i." + tone);
    bar.style.height = count ? `max(2px, ${9.5 * count / most}rem)` : "0";
    const column = button("", () => showOnly({ label: meaning, students: members[at] }),
      el("b", count || ""), bar, el("span", label));
    column.disabled = count === 0;
    column.title = `${meaning}: ${plural(count, "student")}`;
    column.setAttribute("aria-label", column.title);
    return column;
  }));
}

/** @param {(from: number, to: number) => string} meaning */
const tenths = (meaning) => Array.from({ length: 10 }, (_, at) =>
  ({ label: `${at * 10}`, meaning: meaning(at * 10, at * 10 + 10), tone: "tag" }));

function drawHardest() {
  const ranked = problem().tests
    .map((test, at) => ({ test, at, failing: students.filter((s) => isFailure(markOf(s).tests?.[at])) }))
    .filter(({ failing }) => failing.length)
    .sort((a, b) => b.failing.length - a.failing.length);
  /** @param {typeof ranked[0]} rank */
  const row = ({ test, at, failing }) => {
    const bar = el("i");
    bar.style.width = `${100 * failing.length / ranked[0].failing.length}%`;
    const node = button(".rank", () => showOnly({ label: `Fails ${test.name}`, students: failing, test: at }),
      el("span", test.name), el("span", bar), el("b.num", failing.length));
    node.title = `${test.name}: ${plural(failing.length, "student")}`;
    return node;
  };
  const rest = ranked.slice(7);
  fill(byId("hardest"), ranked.length ? ranked.slice(0, 7).map(row) : el("p", "No test was failed."),
    rest.length > 0 && fold(el("small", `${rest.length} more`), () => rest.map(row)));
}

function drawCharts() {
  drawFigures();
  drawHardest();
  fill(byId("scores"), histogram(
    [...tenths((from, to) => `Score ${from} to under ${to}`), { label: "100", meaning: "Score 100", tone: "AC" }],
    (mark) => Math.floor(mark.score / 10)));
  fill(byId("times"), histogram(
    [...tenths((from, to) => `${from}–${to}% of the time limit`),
      { label: "over", meaning: "Over the time limit", tone: "TLE" }],
    (mark) => mark.tests?.includes("T") ? 10 : Math.min(9, Math.floor(10 * mark.time / mark.limit))));
}
