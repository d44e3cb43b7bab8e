// The browser's Back button closes a student's view or undoes the choice of a bar, and returns to
// the table as it was.

/** @type {Map<number, ReturnType<typeof currentPlace>>} by the state of their entries in the history */
const places = new Map();

function currentPlace() {
  const { only, sort, descending } = table;
  return { problem: view.problem, only, sort, descending, search: searchBox.value, scroll: tableBox.scrollTop,
    opened: dialog.open ? opened : null };
}

function savePlace() {
  // History entries outlive a reload, so a counter would give the same numbers again.
  if (!places.has(history.state)) history.replaceState(Math.random(), "");
  places.set(history.state, currentPlace());
}

/** @param {() => void} change what Back undoes */
function goForward(change) {
  savePlace();
  history.pushState(null, "");
  change();
  savePlace();
}

addEventListener("popstate", () => {
  const place = places.get(history.state), now = currentPlace();
  if (!place?.opened) dialog.close();
  if (!place) return;
  const { problem: at, only, sort, descending, search, scroll } = place;
  if (at !== now.problem || only !== now.only || sort !== now.sort || descending !== now.descending ||
      search !== now.search) {
    if (at !== now.problem) showProblem(at);
    Object.assign(table, { only, sort, descending });
    searchBox.value = search;
    showRows();
    while (tableBox.scrollHeight < scroll + tableBox.clientHeight && table.body.rows.length < view.shown.length) {
      extendTable(table.body.rows.length + BATCH);
    }
    tableBox.scrollTop = scroll;
  }
  if (place.opened) showStudent(place.opened);
});
// Esc and Close leave no entry behind that Back would open again.
dialog.addEventListener("close", () => {
  if (dialog.open || !places.get(history.state)?.opened) return;
  places.get(history.state).opened = opened;
  history.back();
});
// The links at the top make entries too.
document.querySelector("nav").addEventListener("click", savePlace);
