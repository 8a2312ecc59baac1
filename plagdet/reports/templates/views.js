// Choosing a match and sorting a table. `memory` carries both, and the scroll, across redraws.
function enliven(root, act = () => {}, memory = {}) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const matches = root.querySelector(".submission")
    ? all(".opener").map((opener) => opener.dataset.match)
    : all("[data-detail]").map((detail) => detail.dataset.detail);

  function choose(id, { clicked = null, scroll = true } = {}) {
    memory.chosen = id;
    for (const element of all(".chosen")) element.classList.remove("chosen");
    for (const element of all(`[data-match~="${id}"]`)) element.classList.add("chosen");
    for (const detail of all("[data-detail]")) detail.hidden = detail.dataset.detail !== id;
    root.querySelector("output").value = `${matches.indexOf(id) + 1} of ${matches.length}`;
    if (!scroll) return;
    // The partner comes level with a clicked passage, which itself stays put.
    const offset = (text) => text.querySelector(".opener.chosen").offsetTop;
    const held = clicked?.closest(".text");
    const level = held ? offset(held) - held.scrollTop : Math.min(110, ...all(".text").map(offset));
    for (const text of all(".text").filter((text) => text !== held)) {
      text.scrollTop = offset(text) - Math.min(Math.max(level, 12), text.clientHeight / 2);
    }
  }

  function neighbour(step) {
    const order = memory.order ?? matches;
    return order.at((order.indexOf(memory.chosen) + step) % order.length);
  }

  function sort(table, column, order) {
    memory.sorts = { ...memory.sorts, [table.id]: [column, order] };
    for (const head of table.tHead.rows[0].cells) head.ariaSort = head.cellIndex === column ? order : null;
    const collator = new Intl.Collator(undefined, { numeric: true });
    const compare = (a, b) =>
      a.dataset.key ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent);
    const sign = order === "ascending" ? 1 : -1;
    const rows = [...table.tBodies[0].rows];
    table.tBodies[0].append(...rows.sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  }

  root.onclick = (event) => {
    const target = event.target.closest("[data-match], [data-step], [data-sort], [data-action]");
    if (!target) return;
    const { match, step, sort: firstOrder, action, value } = target.dataset;
    if (match) choose(match.split(" ")[0], { clicked: target });
    if (step) choose(neighbour(Number(step)));
    if (match || step) memory.order = null;
    if (action && event.detail < 2) { // a double click would undo its first half
      memory.order = matches; // a decision renumbers the matches, but Next goes on from here
      // A note's text goes with it, and a row's neighbours as the list is sorted and searched.
      const rows = [...(target.closest("tbody")?.rows ?? [])].filter((row) => !row.hidden);
      const more = action === "note" ? [target.previousElementSibling.value] : rows.map((row) => row.dataset.value);
      act(action, value, more);
    }
    if (firstOrder) {
      const head = target.closest("th");
      const reversed = { ascending: "descending", descending: "ascending" }[head.ariaSort];
      sort(head.closest("table"), head.cellIndex, reversed ?? firstOrder);
    }
  };
  // A handler that returns false cancels the key.
  root.onkeydown = (event) => {
    if (event.target.matches("input, textarea")) event.stopPropagation(); // from the app's shortcuts
    if (!event.target.matches("tr") || event.altKey || event.ctrlKey || event.metaKey) return;
    const rows = [...event.target.parentElement.rows].filter((row) => !row.hidden);
    const at = rows.indexOf(event.target);
    const next = rows[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key]];
    const opens = event.key === "Enter" || event.key === " ";
    if (opens) event.target.click();
    if (opens || next) event.preventDefault();
    next?.focus();
  };

  // A note that is not saved yet outlasts a redraw.
  const drafts = (memory.drafts ??= new Map());
  for (const box of all(".note textarea")) {
    const subject = box.nextElementSibling.dataset.value;
    box.value = drafts.get(subject) ?? box.value;
    box.oninput = () => drafts.set(subject, box.value);
    box.nextElementSibling.onclick = () => drafts.delete(subject);
  }

  for (const table of all("table[id]")) {
    if (memory.sorts?.[table.id]) sort(table, ...memory.sorts[table.id]);
  }
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  for (const box of all("[data-search]")) {
    box.value = memory.search ?? "";
    box.oninput = () => {
      const words = plain((memory.search = box.value)).split(/[\s,]+/);
      for (const row of all(`#${box.dataset.search} tbody tr`)) {
        row.hidden = !words.every((word) => plain(row.querySelector(".name").textContent).includes(word));
      }
    };
    box.oninput();
  }
  const folds = (memory.folds ??= new Map());
  for (const fold of all("[data-fold]")) {
    fold.open = folds.get(fold.dataset.fold) ?? fold.open;
    fold.ontoggle = () => folds.set(fold.dataset.fold, fold.open);
  }
  const known = matches.includes(memory.chosen);
  if (matches.length) choose(known ? memory.chosen : root.querySelector("[data-detail]").dataset.detail, { scroll: !known });
  const scrolls = (memory.scrolls ??= []);
  all(".text, .scroller, .summary").forEach((element, i) => {
    if (scrolls[i]) element.scrollTop = scrolls[i];
    scrolls[i] = element.scrollTop;
    element.onscroll = () => element.isConnected && (scrolls[i] = element.scrollTop);
  });
}
