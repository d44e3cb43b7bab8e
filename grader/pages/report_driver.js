// Uses the report as a teacher would, inside the browser, and leaves what it saw for
// class_report_test.cpp: one `name=value` a line, in an element of its own.
(() => {
  const seen = [];
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const see = (name, value) => seen.push(`${name}=${value}`);
  const column = (at) => all("#table tbody tr").map((row) => row.cells[at].textContent);
  const count = () => one("#count").textContent;
  const press = (key) => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  const search = (text) => {
    one("#search").value = text;
    one("#search").dispatchEvent(new Event("input"));
  };
  const openedName = () => one("dialog[open] h2")?.textContent;

  try {
    const before = column(0).length;
    one("#students .scroll").scrollTop = 1e6;
    one("#students .scroll").dispatchEvent(new Event("scroll"));
    see("rows", [count(), before, column(0).length]);
    see("figures", all("dd").slice(0, 4).map((figure) => figure.textContent).join("|"));
    see("attention", all("#attention summary .badge").map((topic) => topic.textContent).join("|"));
    see("groups", all("#groups summary").map((group) => group.textContent).join("|"));
    see("identical", one("#identical").textContent);
    see("lucky", one("#challenges h3").textContent);
    const canvas = one("canvas");
    see("drawn", canvas.getContext("2d").getImageData(175, 34, 1, 1).data[3] > 0 && canvas.height < 1000);

    for (const order of ["ascending", "descending"]) {
      one("th.by-score button").click();
      one("#table tbody button").focus();
      press("End");
      see(order, [one("th.by-score").getAttribute("aria-sort"), column(2)[0], column(2).at(-1)]);
    }
    one("th.by-name button").click();
    one("#hardest button").click();
    see("failing", count());
    one("#clear").click();
    search("나다".normalize("NFD"));
    see("found", column(0));
    search("no such student");
    see("none", column(0).length);

    search("STUDENT 99");
    document.activeElement.blur();
    press("/");
    see("slash", document.activeElement.id);
    press("ArrowDown");
    press("End");
    press("ArrowUp");
    see("stops", all("#table tbody button").filter((node) => node.tabIndex === 0).length);
    document.activeElement.click();
    see("opened", openedName());
    press("ArrowRight");
    see("next", openedName());
    one("#close").click();
    see("returned", document.activeElement.textContent);
    one("#grid").focus();
    ["ArrowDown", "ArrowRight", "Enter"].forEach(press);
    see("cell", `${one("#cell").textContent}|${openedName()}`);
    one("#close").click();

    search("onerror");
    one("#table tbody button").click();
    see("source", all("dialog section:first-child > pre.lines").at(-1).textContent);
    see("output", all("dialog .panes pre")[2].textContent);
    dispatchEvent(new Event("beforeprint"));
    see("injected", all("img").length);
    one("#close").click();

    search("");
    all("#problems button")[1].click();
    see("second", one("dd").textContent);
  } catch (error) {
    see("error", error.stack);
  }
  const result = document.createElement("pre");
  result.textContent = `\n${seen.join("\n")}\n`;
  document.documentElement.replaceChildren(result);
})();
