// The list of calls beside the figure. Each rationale is there as markup, and gains the rest when it first opens.

class Panel {
  /**
   * @param {HTMLElement} box
   * @param {ViewerData} data
   * @param {Pictures} pictures
   */
  constructor(box, data, pictures) {
    this.box = box;
    this.data = data;
    this.pictures = pictures;
    const entries = /** @type {HTMLDetailsElement[]} */ (all(box, "details[id]"));
    this.entries = new Map(entries.map((entry) => [entry.id.slice("call-".length), entry]));
    /** @type {Set<string>} */
    this.completed = new Set();
    this.message = make("p", { className: "notice", hidden: true });
    this.message.setAttribute("role", "alert");
    box.prepend(this.message);
    if (entries.length > 0)
      entries[0].before(make("p", { className: "hint" }, "Click a call, here or in the figure, to see why."));
    const legend = LEGEND.filter(([key]) => (data.legend >> key) & 1).map(([, svg]) => svg).join("");
    if (legend)
      box.append(make("section", { className: "legend" }, make("h2", {}, "Legend"),
        make("div", { innerHTML: legend })));
  }

  /** @param {string} text */
  say(text) {
    this.message.textContent = text;
    this.message.hidden = !text;
  }

  /** @param {string | null} call */
  open(call) {
    if (call !== null) this.complete(call);
    for (const [id, entry] of this.entries) if (entry.open !== (id === call)) entry.open = id === call;
    const entry = call === null ? null : this.entries.get(call);
    if (!entry) return;
    // Its start matters most, and scrollIntoView() would also scroll a page that embeds this one.
    const [view, place] = [this.box.getBoundingClientRect(), entry.getBoundingClientRect()];
    const [above, below] = [place.top - view.top - 8, place.bottom - view.bottom + 8];
    this.box.scrollTop += Math.min(above, Math.max(below, 0));
  }

  /** @param {string} id */
  complete(id) {
    if (this.completed.has(id)) return;
    this.completed.add(id);
    const call = this.data.calls[id];
    const entry = /** @type {HTMLElement} */ (this.entries.get(id));
    all(entry, "ol > li").forEach((item, index) => {
      const link = make("button", {}, ...item.childNodes);
      link.dataset.id = String(call.evidence[index]);
      item.append(link);
    });
    if (call.versions) entry.append(make("p", { className: "hint" }, call.versions));
    const partners = call.partners.filter((partner) => partner in this.data.calls);
    if (partners.length > 0)
      entry.append(make("h3", {}, "Partners"), make("p", { className: "chips" }, ...partners.map(this.link, this)));
    const { plot, otherSteps } = this.data.views[id] ?? {};
    if (plot !== undefined)
      entry.append(make("h3", {}, "References held along the marked path"), this.pictures.svg(plot));
    if (otherSteps) entry.append(make("p", { className: "steps" }, otherSteps));
    if (call.remedies?.length) entry.append(make("h3", {}, "What would remove it"));
    for (const [text, remark] of call.remedies ?? [])
      entry.append(make("p", { className: "remedy" }, text, make("i", {}, remark)));
    if (call.rule) entry.append(this.details(call.rule, call.details ?? ""));
  }

  /** @param {number} id */
  link(id) {
    const label = one(/** @type {HTMLElement} */ (this.entries.get(String(id))), "code").textContent ?? "";
    const link = make("button", {}, make("code", {}, label));
    link.dataset.call = String(id);
    return link;
  }

  /**
   * Each #4 leads to its line, which shows that number while the details are open.
   * @param {string} rule
   * @param {string} text
   */
  details(rule, text) {
    const parts = text.split(/(#\d+)/).map((part, index) => {
      if (index % 2 === 0) return part;
      const link = make("button", {}, part);
      link.dataset.id = part.slice(1);
      return link;
    });
    return make("details", { className: "more" }, make("summary", {}, "Details"),
      make("p", {}, make("code", {}, rule), `: ${RULES[rule]}`), make("pre", {}, ...parts));
  }
}
