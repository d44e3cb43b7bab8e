// The table of students. It is one tab stop; the arrow keys move within it.

/**
 * @typedef {object} Column
 * @property {string} id
 * @property {string} label
 * @property {(student: Student) => number | string | undefined} key
 * @property {(student: Student) => Child} [cell] by default the notes
 * @property {boolean} [numeric]
 * @property {HTMLElement} [head]
 */

/** @typedef {{label: string, students: Student[], test?: number}} Filter */

const table = {
  body: byId("table").querySelector("tbody"), sort: "name", descending: false,
  columns: /** @type {Column[]} */ ([]), only: /** @type {Filter | null} */ (null),
  stop: /** @type {HTMLElement | undefined} */ (undefined),
};
const tableBox = byId("table").parentElement;
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const BATCH = 100;
const collator = new Intl.Collator(undefined, { numeric: true });
const nameRanks = new Map([...students].sort((a, b) => collator.compare(a.name, b.name))
  .map((student, rank) => [student, rank]));

function tableColumns() {
  const statuses = Object.keys(STATUS);
  /** @param {Student} s */
  const passed = (s) => markOf(s).tests?.replace(/[^A]/g, "").length;
  /** @param {Student} s */
  const share = (s) => markOf(s).tests && markOf(s).time / markOf(s).limit;
  /** @type {(id: string, label: string, key: (s: Student) => number) => Column} */
  const score = (id, label, key) => ({ id, label, key, numeric: true, cell: (s) => scoreText(key(s)) });
  /** @type {Column[]} */
  const columns = [
    { id: "name", label: "Student", key: (s) => nameRanks.get(s), cell: (s) => el("button.link", nameOf(s)) },
    (report.problems.length > 1 || report.weighted) && score("total", "Overall", (s) => s.total),
    score("score", "Score", (s) => markOf(s).score),
    { id: "status", label: "Verdict", key: (s) => statuses.indexOf(markOf(s).status),
      cell: (s) => badge(markOf(s).status) },
    { id: "passed", label: "Passed", numeric: true, key: passed,
      cell: (s) => markOf(s).tests && `${passed(s)}/${markOf(s).tests.length}` },
    { id: "time", label: "Slowest", numeric: true, key: share,
      cell: (s) => markOf(s).tests && [timeText(markOf(s).time), el("small", ` ${Math.round(100 * share(s))}%`)] },
    { id: "notes", label: "Notes", key: (s) => s.notes.textContent || undefined },
  ];
  return columns.filter(Boolean);
}

function buildTable() {
  table.columns = tableColumns();
  table.only = null;
  fill(byId("table").querySelector("thead"), el("tr", table.columns.map((column) => {
    column.head = el(`th.by-${column.id}${column.numeric ? ".num" : ""}`, button("", () => {
      table.descending = table.sort === column.id && !table.descending;
      table.sort = column.id;
      showRows();
    }, column.label));
    return column.head;
  })));
  for (const student of students) {
    student.row = null;
    student.notes = el("td.by-notes", remarksOn(markOf(student)),
      student.skipped.length > 0 && el("small", " ", plural(student.skipped.length, "skipped file")));
    student.searched = searchedIn(student);
  }
  showRows();
}

/** @param {Student} student */
function rowFor(student) {
  if (student.row) return student.row;
  student.row = el("tr", table.columns.map(({ id, numeric, cell }) =>
    cell ? el(`${id === "name" ? "th" : numeric ? "td.num" : "td"}.by-${id}`, cell(student)) : student.notes));
  student.row.querySelector("th").scope = "row";
  student.opener = student.row.querySelector("button");
  student.opener.tabIndex = -1;
  return student.row;
}

/**
 * Laying out rows is what takes time, so they are added only as they are about to be seen.
 * @param {number} count
 */
function extendTable(count) {
  table.body.append(...view.shown.slice(table.body.rows.length, count).map(rowFor));
}

/** @param {Student | undefined} student */
function setTabStop(student) {
  if (table.stop) table.stop.tabIndex = -1;
  table.stop = student?.opener;
  if (student) student.opener.tabIndex = 0;
}

function showRows() {
  const sorted = table.columns.find((column) => column.id === table.sort);
  const sign = table.descending ? -1 : 1;
  const keyed = (table.only?.students ?? students).filter(matcherFor(searchBox.value))
    .map((student) => ({ key: sorted.key(student), student }));
  // Rows without a value, such as a missing mark, come last in both directions. They are not zeros.
  view.shown = keyed.sort(({ key: a }, { key: b }) => a === undefined || b === undefined
    ? Number(a === undefined) - Number(b === undefined)
    : sign * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b)))
    .map(({ student }) => student);
  for (const { head } of table.columns) head.removeAttribute("aria-sort");
  sorted.head.setAttribute("aria-sort", table.descending ? "descending" : "ascending");
  table.body.replaceChildren();
  extendTable(BATCH);
  tableBox.scrollTop = 0;
  setTabStop(view.shown[0]);
  byId("clear").hidden = !table.only;
  byId("clear").textContent = `${table.only?.label} ✕`;
  byId("count").textContent = `${view.shown.length} of ${students.length}`;
  layOutGrid();
}

/** @param {Filter} filter */
function showOnly(filter) {
  goForward(() => {
    table.only = filter;
    searchBox.value = "";
    showRows();
    byId("students").scrollIntoView();
    byId("clear").focus();
  });
}

/** @param {Student} student */
function focusRow(student) {
  extendTable(view.shown.indexOf(student) + 1);
  setTabStop(student);
  student.opener.focus();
}

/** @param {Event} event */
const rowOf = (event) => /** @type {Element} */ (event.target).closest("tr")?.sectionRowIndex;
table.body.addEventListener("click", (event) => {
  const student = view.shown[rowOf(event)];
  if (!student) return;
  focusRow(student);
  openStudent({ student, problem: view.problem, test: table.only?.test }, focusRow);
});
table.body.addEventListener("keydown", (event) => {
  const student = view.shown[stepTo(event.key, rowOf(event), view.shown.length)];
  if (!student) return;
  event.preventDefault();
  focusRow(student);
});
tableBox.addEventListener("scroll", () => {
  const below = tableBox.scrollHeight - tableBox.scrollTop;
  if (below < 3 * tableBox.clientHeight) extendTable(table.body.rows.length + BATCH);
});
addEventListener("beforeprint", () => extendTable(Infinity));
byId("clear").addEventListener("click", () => {
  table.only = null;
  showRows();
  searchBox.focus();
});
searchBox.addEventListener("input", showRows);
searchBox.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
  event.preventDefault();
  table.stop?.focus();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target === searchBox) return;
  event.preventDefault();
  searchBox.select();
  searchBox.focus();
});
