// Sorts and filters the table of functions, and ties a function's figure to its rationales.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function setUpSorting(table) {
  const body = table.tBodies[0];
  const collator = new Intl.Collator(undefined, { numeric: true });
  const headers = all("th", table);
  for (const header of headers) {
    header.addEventListener("click", () => {
      const first = header.classList.contains("number") ? "descending" : "ascending";
      const second = first === "ascending" ? "descending" : "ascending";
      const order = header.ariaSort === first ? second : first;
      for (const other of headers) other.ariaSort = other === header ? order : null;

      const sign = order === "ascending" ? 1 : -1;
      const keyed = [...body.rows].map((row) => [row.cells[header.cellIndex].textContent, row]);
      keyed.sort(([a], [b]) => sign * collator.compare(a, b));
      body.replaceChildren();
      for (const [, row] of keyed) body.append(row);
    });
  }
}

function setUpFiltering(table) {
  const search = document.querySelector("input[type=search]");
  const buttons = all("button[data-reason]");
  let chosen = null;

  function filter() {
    const wanted = search.value.toLowerCase();
    const rows = [...table.tBodies[0].rows];
    for (const row of rows) {
      const named = all("td:not(.number)", row).some((cell) => cell.textContent.toLowerCase().includes(wanted));
      row.hidden = !named || (chosen !== null && !row.dataset.reasons.split(" ").includes(chosen.dataset.reason));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").textContent =
      wanted || chosen ? `${shown} of ${rows.length}${chosen ? ` with “${chosen.textContent}”` : ""}` : "";
  }

  search.addEventListener("input", filter);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      chosen = chosen === button ? null : button;
      for (const other of buttons) other.ariaPressed = String(other === chosen);
      filter();
    });
  }
}

const shownFigure = () => all("figure").find((figure) => figure.offsetWidth > 0);
const linesOf = (id) => all(`g[data-id="${id}"]`, shownFigure());

// Marks go last in the graph, so that nothing covers them.
function addMark(line, tag, attributes) {
  const mark = document.createElementNS(line.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, value);
  return line.closest(".graph").appendChild(mark);
}

// As high as the line and as wide as its block.
function boxOf(line) {
  const { y, height } = line.getBBox();
  // The blocks of a chain share the first one's box.
  let block = line.closest(".block");
  while (block.classList.contains("chained")) block = block.previousElementSibling;
  const { x, width } = block.querySelector("rect").getBBox();
  return { x, y, width, height };
}

function outline(id, kind) {
  for (const line of linesOf(id)) {
    const { x, y, width, height } = boxOf(line);
    addMark(line, "rect", { class: `mark ${kind}`, x: x + 2, y, width: width - 4, height, rx: 4 });
  }
}

// Numbers go in the margin; `place` counts those that the line already has.
function number(id, text, place) {
  for (const line of linesOf(id)) {
    const box = boxOf(line);
    const [x, y] = [box.x - 13 - 20 * place, box.y + box.height / 2];
    addMark(line, "circle", { class: "mark badge", cx: x, cy: y, r: 9 });
    addMark(line, "text", { class: "mark badge", x, y }).textContent = text;
  }
}

function markFigure() {
  for (const mark of all("figure .mark")) mark.remove();
  for (const edge of all("figure .taken")) edge.classList.remove("taken");
  const call = document.querySelector("details.call[open]");
  if (!call) return;
  for (const id of call.dataset.path.split(" "))
    for (const edge of all(`figure .edge[id$="-edge-${id}"]`)) edge.classList.add("taken");
  for (const id of `${call.dataset.partners} ${call.dataset.successors}`.split(" ")) outline(id, "partner");
  outline(call.dataset.id, "selected");
  const ids = all(".evidence button", call).map((button) => button.dataset.id);
  ids.forEach((id, index) => number(id, index + 1, ids.slice(0, index).filter((other) => other === id).length));
}

function reveal(id) {
  for (const line of linesOf(id)) line.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function select(call) {
  for (const other of all("details.call[open]")) other.open = other === call;
  if (call) {
    call.open = true;
    call.scrollIntoView({ block: "nearest" });
  }
  history.replaceState(null, "", call ? `#${call.id}` : location.pathname);
  markFigure();
}

function selectFromAddress() {
  const call = document.getElementById(location.hash.slice(1));
  if (!call?.matches("details.call")) return;
  select(call);
  reveal(call.dataset.id);
}

function setUpFunction() {
  document.querySelector("main").addEventListener("click", (event) => {
    const line = event.target.closest("[data-call]");
    if (line) select(document.getElementById(`call-${line.dataset.call}`));
  });
  document.querySelector("aside").addEventListener("click", (event) => {
    const evidence = event.target.closest(".evidence button");
    const call = event.target.closest("details.call > summary")?.parentNode;
    if (call) {
      event.preventDefault();
      select(call.open ? null : call);
    }
    if (evidence || call) reveal((evidence ?? call).dataset.id);
  });
  // A hidden figure has no geometry to mark.
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", markFigure);
  addEventListener("hashchange", selectFromAddress);
  // A wide graph would otherwise open on an empty corner.
  for (const entry of all('figure .block[id$="-block-0"]'))
    entry.scrollIntoView({ block: "nearest", inline: "center" });
  selectFromAddress();
}

if (document.body.classList.contains("function")) {
  setUpFunction();
} else {
  setUpSorting(document.querySelector("table"));
  setUpFiltering(document.querySelector("table"));
}
