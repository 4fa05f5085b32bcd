// A report's index: lists of places and of functions, to search, filter and sort. All its state is in the address.

const FATES = ["kept", "moved", "removed", "rewritten"];
const COLUMNS = ["function", "file", "blocks", "calls", ...FATES];
const ROWS_AT_A_TIME = 50;

class Index {
  /** @param {IndexData} data */
  constructor(data) {
    this.data = data;
    this.state = readAddress();
    // What a search looks in, by function and by call.
    this.functionTexts = data.functions.map(([name, file]) => `${name}\n${file}`.toLowerCase());
    this.callTexts = data.calls.map(([owner, , label, headline, file, line]) =>
      `${data.functions[owner][0]}\n${file}:${line}\n${label}\n${headline}`.toLowerCase());
    for (const [callee, , places] of data.groups.callee) this.addCallee(callee.toLowerCase(), places);
    this.cells = data.functions.map(([name, file, , [, , blocks, ...fates]]) =>
      [name, file, blocks, fates.reduce((sum, count) => sum + count), ...fates]);
    /** @type {Map<string, number[]>} */
    this.orders = new Map();

    const search = () => this.change({ q: this.search.value, rows: "" });
    this.search = make("input", { type: "search", placeholder: "Function, file or callee", oninput: search });
    this.reasons = make("select", { onchange: () => this.change({ with: this.reasons.value, rows: "" }) });
    this.tabs = [...data.categories.filter(([, , places], index) => index === 0 || places.length > 0),
      ["functions", "Functions"]].map(([name, title]) => ({ name, tab: button(title, "", () => this.showList(name)) }));
    this.summary = make("p", { id: "shown" });
    this.list = make("div", { className: "list" });
    this.addControls();
    addEventListener("hashchange", () => {
      this.state = readAddress();
      this.render();
      if (this.group) one(document, "main").scrollIntoView({ block: "start" });
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || isBrowserKey(event) || event.target === this.search) return;
      event.preventDefault();
      this.search.focus();
    });
    this.render();
  }

  /**
   * @param {string} callee
   * @param {Place[]} places
   */
  addCallee(callee, places) {
    const calls = places.flatMap(([, , ...ids]) => ids);
    for (const call of calls) this.callTexts[call] += `\n${callee}`;
    for (const owner of new Set(calls.map((call) => this.data.calls[call][0])))
      this.functionTexts[owner] += `\n${callee}`;
  }

  addControls() {
    /** @type {Map<string, number>} */
    const totals = new Map();
    for (const [, , , , reasons] of this.data.functions)
      for (const [name, count] of reasons) totals.set(name, (totals.get(name) ?? 0) + count);
    this.reasons.append(new Option("Any reason", ""), ...Array.from(totals).sort((a, b) => b[1] - a[1])
      .map(([name, count]) => new Option(`${this.data.reasons[name]} (${count})`, name)));
    // Otherwise the browser puts back what was typed, whatever the address says.
    this.search.autocomplete = this.reasons.autocomplete = "off";
    this.search.setAttribute("aria-label", "Search");
    this.reasons.setAttribute("aria-label", "Reason");
    this.summary.setAttribute("role", "status");
    const main = one(document, "main");
    main.className = "card";
    main.append(make("nav", {}, make("div", { className: "chips" }, ...this.tabs.map(({ tab }) => tab)), this.reasons,
      this.search), this.summary, this.list);
  }

  /** @param {Record<string, string>} changes An empty value removes its key. */
  change(changes) {
    for (const [key, value] of Object.entries(changes))
      if (value) this.state.set(key, value);
      else this.state.delete(key);
    writeAddress(this.state.toString());
    this.render();
  }

  /** @param {string} name */
  showList(name) {
    this.change({ list: name === "ranked" ? "" : name, reason: "", callee: "", edit: "", rows: "" });
  }

  // The entry of a ranking that the address names. One that this report lacks has no places.
  get group() {
    const kind = Object.keys(this.data.groups).find((key) => this.state.has(key));
    if (!kind) return null;
    const name = this.state.get(kind) ?? "";
    const [, title, places] = this.data.groups[kind].find((group) => group[0] === name) ?? [name, name, []];
    return { kind, name, title, places };
  }

  render() {
    const { group } = this;
    const listed = group ? "ranked" : this.state.get("list") ?? "ranked";
    const query = this.state.get("q") ?? "";
    if (this.search.value !== query) this.search.value = query;
    this.reasons.value = this.state.get("with") ?? "";
    this.reasons.hidden = listed !== "functions";
    for (const { name, tab } of this.tabs) press(tab, name === listed && !group);
    for (const link of all(document, ".rankings [aria-current]")) link.removeAttribute("aria-current");
    for (const link of group ? all(document, `#${group.kind}s a`) : [])
      if (new URLSearchParams(link.getAttribute("href")?.slice(1)).get(group?.kind ?? "") === group?.name)
        link.setAttribute("aria-current", "true");

    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {(text: string) => boolean} */
    const matches = (text) => words.every((word) => text.includes(word));
    if (listed === "functions") return this.renderFunctions(matches);
    const places = group?.places ?? this.data.categories.find(([name]) => name === listed)?.[2] ?? [];
    const found = places.filter(([, , ...calls]) => calls.some((call) => matches(this.callTexts[call])));
    this.show(found, places.length, "line", (rows) =>
      make("ol", { className: "places" }, ...rows.map(this.placeRow, this)));
    if (group) this.summary.append(" for ", make("strong", {}, group.title), " ",
      button("Show all", "", () => this.showList("ranked")));
  }

  /**
   * @template Row
   * @param {Row[]} found
   * @param {number} total
   * @param {string} noun
   * @param {(rows: Row[]) => HTMLElement} draw
   */
  show(found, total, noun, draw) {
    const limit = Number(this.state.get("rows")) || ROWS_AT_A_TIME;
    this.summary.textContent = (found.length < total ? `${found.length.toLocaleString("en")} of ` : "") +
      counted(total, noun);
    this.list.replaceChildren(draw(found.slice(0, limit)));
    if (found.length > limit)
      this.list.append(button(`Show more of the other ${(found.length - limit).toLocaleString("en")}`, "",
        () => this.change({ rows: String(limit * 3) })));
  }

  /**
   * @param {number} owner
   * @param {number | undefined} call
   */
  href(owner, call) {
    const state = this.state.toString();
    return `functions/${this.data.functions[owner][2]}${state && `?${state}`}` +
      (call === undefined ? "" : `#call-${call}`);
  }

  /** @param {Place} place */
  placeRow([weight, cost, ...ids]) {
    const calls = ids.map((id) => this.data.calls[id]);
    const [owner, lead, , headline, file, line] = calls[0];
    const links = calls.map(([each, id, label]) => make("a", { href: this.href(each, id) }, make("code", {}, label)));
    const where = `${file.slice(file.lastIndexOf("/") + 1)}:${line}`;
    return make("li", {}, make("b", { title: "Weight" }, weight.toLocaleString("en")), make("div", {},
      make("a", { href: this.href(owner, lead) }, make("code", {}, this.data.functions[owner][0])), " ",
      make("i", { title: file }, `${where} · ${cost}`), make("p", {}, headline),
      make("p", { className: "chips" }, ...links)));
  }

  /** @param {string} sort A column, with "-" before it for the greatest first. */
  order(sort) {
    const column = COLUMNS.indexOf(sort.replace(/^-/, ""));
    const sign = sort.startsWith("-") ? -1 : 1;
    const order = this.orders.get(sort) ?? Array.from(this.cells.keys());
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    if (column >= 0 && !this.orders.has(sort)) {
      const keys = this.cells.map((cells) => cells[column]);
      order.sort((a, b) =>
        sign * (column < 2 ? compare(String(keys[a]), String(keys[b])) : Number(keys[a]) - Number(keys[b])));
    }
    this.orders.set(sort, order);
    return order;
  }

  /** @param {(text: string) => boolean} matches */
  renderFunctions(matches) {
    const [reason, sort] = [this.state.get("with"), this.state.get("sort") ?? ""];
    /** @type {(index: number) => number | undefined} */
    const firstCall = (index) => this.data.functions[index][4].find(([name]) => name === reason)?.[2];
    const found = this.order(sort).filter((index) =>
      matches(this.functionTexts[index]) && (!reason || firstCall(index) !== undefined));
    const headings = COLUMNS.map((name, column) => {
      const [first, second] = column < 2 ? [name, `-${name}`] : [`-${name}`, name];
      const heading = make("th", { scope: "col" }, button(name[0].toUpperCase() + name.slice(1), "", () => {
        this.change({ sort: sort === first ? second : first });
        all(this.list, "th button")[column].focus();
      }));
      if ([first, second].includes(sort)) heading.ariaSort = sort === name ? "ascending" : "descending";
      return heading;
    });
    this.show(found, this.cells.length, "function", (rows) => make("table", {},
      make("thead", {}, make("tr", {}, ...headings)),
      make("tbody", {}, ...rows.map((index) => this.functionRow(index, firstCall(index))))));
  }

  /**
   * @param {number} index
   * @param {number | undefined} call
   */
  functionRow(index, call) {
    const [name, file, , [findings, edits]] = this.data.functions[index];
    const first = make("td", {}, make("a", { href: this.href(index, call) }, make("code", {}, name)));
    if (findings) first.append(" ", make("b", { className: "removed" }, counted(findings, "safety finding")));
    if (edits) first.append(" ", make("b", { className: "rewritten" }, counted(edits, "confirmed edit")));
    return make("tr", {}, first, make("td", { title: file }, file.slice(file.lastIndexOf("/") + 1)),
      ...this.cells[index].slice(2).map((count) => make("td", { className: count ? "" : "zero" }, String(count))));
  }
}
