// The table of students. It is one tab stop; the arrow keys move within it.
const table = { body: byId("table").tBodies[0], sort: "name", descending: false, only: null };
const tableBox = byId("table").parentNode;
const BATCH = 100;
const collator = new Intl.Collator(undefined, { numeric: true });
const nameRanks = new Map([...students].sort((a, b) => collator.compare(a.name, b.name))
  .map((student, rank) => [student, rank]));
const folded = (text) => text.normalize("NFC").toLowerCase();

function tableColumns() {
  const statuses = Object.keys(STATUS);
  const passed = (s) => markOf(s).tests?.replace(/[^A]/g, "").length;
  const share = (s) => markOf(s).tests && markOf(s).time / markOf(s).limit;
  const score = (id, label, key) => ({ id, label, key, numeric: true, cell: (s) => scoreText(key(s)) });
  return [
    { id: "name", label: "Student", key: (s) => nameRanks.get(s), cell: (s) => el("button.link", nameOf(s)) },
    report.problems.length > 1 && score("total", "Overall", (s) => s.total),
    score("score", "Score", (s) => markOf(s).score),
    { id: "status", label: "Verdict", key: (s) => statuses.indexOf(markOf(s).status),
      cell: (s) => badge(markOf(s).status) },
    { id: "passed", label: "Passed", numeric: true, key: passed,
      cell: (s) => markOf(s).tests && `${passed(s)}/${markOf(s).tests.length}` },
    { id: "time", label: "Slowest", numeric: true, key: share,
      cell: (s) => markOf(s).tests && [timeText(markOf(s).time), el("small", ` ${Math.round(100 * share(s))}%`)] },
    { id: "notes", label: "Notes", key: (s) => s.notes.textContent || undefined },
  ].filter(Boolean);
}

function buildTable() {
  table.columns = tableColumns();
  table.only = null;
  fill(byId("table").tHead, el("tr", table.columns.map((column) => {
    column.head = el(`th.by-${column.id}${column.numeric ? ".num" : ""}`, button("", () => {
      table.descending = table.sort === column.id && !table.descending;
      table.sort = column.id;
      showRows();
    }, column.label));
    return column.head;
  })));
  for (const student of students) {
    const { status } = markOf(student);
    student.row = null;
    student.notes = el("td", remarksOn(markOf(student)),
      student.skipped.length > 0 && el("small", " ", plural(student.skipped.length, "skipped file")));
    student.words = folded([student.name, student.id, status, STATUS[status], student.notes.textContent].join(" "));
  }
  showRows();
}

function rowFor(student) {
  if (student.row) return student.row;
  student.row = el("tr", table.columns.map(({ id, numeric, cell }) =>
    cell ? el(id === "name" ? "th" : numeric ? "td.num" : "td", cell(student)) : student.notes));
  student.row.firstChild.scope = "row";
  student.opener = student.row.firstChild.firstChild;
  student.opener.tabIndex = -1;
  return student.row;
}

// Laying out rows is what takes time, so they are added only as they are about to be seen.
function extendTable(count) {
  table.body.append(...view.shown.slice(table.body.rows.length, count).map(rowFor));
}

function setTabStop(student) {
  if (table.stop) table.stop.tabIndex = -1;
  table.stop = student?.opener;
  if (student) student.opener.tabIndex = 0;
}

function showRows() {
  const words = folded(byId("search").value).split(/\s+/);
  const sorted = table.columns.find((column) => column.id === table.sort);
  const sign = table.descending ? -1 : 1;
  // What has no value, such as a missing mark, comes last either way: it is not a zero.
  const order = ([a], [b]) => a === undefined || b === undefined
    ? (a === undefined) - (b === undefined)
    : sign * (typeof a === "string" ? collator.compare(a, b) : a - b);
  view.shown = (table.only ?? students)
    .filter((student) => words.every((word) => student.words.includes(word)))
    .map((student) => [sorted.key(student), student]).sort(order).map(([, student]) => student);
  for (const { head } of table.columns) head.removeAttribute("aria-sort");
  sorted.head.setAttribute("aria-sort", table.descending ? "descending" : "ascending");
  table.body.replaceChildren();
  extendTable(BATCH);
  tableBox.scrollTop = 0;
  setTabStop(view.shown[0]);
  byId("clear").hidden = !table.only;
  byId("count").textContent = `${view.shown.length} of ${students.length}`;
  layOutGrid();
}

function showOnly(label, chosen) {
  table.only = chosen;
  byId("search").value = "";
  byId("clear").textContent = `${label} ✕`;
  showRows();
  byId("students").scrollIntoView();
  byId("clear").focus();
}

const rowOf = (event) => event.target.closest("tr")?.sectionRowIndex;
table.body.addEventListener("click", (event) => {
  const student = view.shown[rowOf(event)];
  if (!student) return;
  setTabStop(student);
  student.opener.focus();
  openStudent(student);
});
table.body.addEventListener("keydown", (event) => {
  const at = stepTo(event.key, rowOf(event), view.shown.length), student = view.shown[at];
  if (!student) return;
  event.preventDefault();
  extendTable(at + 1);
  setTabStop(student);
  student.opener.focus();
});
tableBox.addEventListener("scroll", () => {
  const below = tableBox.scrollHeight - tableBox.scrollTop;
  if (below < 3 * tableBox.clientHeight) extendTable(table.body.rows.length + BATCH);
});
addEventListener("beforeprint", () => extendTable(Infinity));
byId("clear").addEventListener("click", () => {
  table.only = null;
  showRows();
  byId("search").focus();
});
byId("search").addEventListener("input", showRows);
byId("search").addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
  event.preventDefault();
  table.stop?.focus();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || dialog.open || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").select();
  byId("search").focus();
});
