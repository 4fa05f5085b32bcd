// The source or the IR beside the graph, with the selection and its evidence marked.

class Listing {
  /**
   * @param {ListingData} listing
   * @param {Panel} panel
   */
  constructor(listing, panel) {
    this.box = make("section", { className: "listing", hidden: true, tabIndex: 0 });
    this.box.setAttribute("aria-label", listing.title);
    /** @type {Map<number, HTMLElement[]>} */
    this.rows = new Map();
    for (const [margin, text, ...ids] of listing.rows) {
      const row = make("div", { className: margin === "+" ? "plus" : margin === "−" ? "minus" : "" },
        make("i", {}, margin), make("code", {}, text));
      const calls = ids.filter((id) => panel.entries.has(String(id)));
      if (calls.length > 0) row.dataset.calls = calls.join(" ");
      for (const id of ids) this.rows.set(id, [...(this.rows.get(id) ?? []), row]);
      this.box.append(row);
    }
  }

  /**
   * @param {string | null} id
   * @param {CallData | undefined} call
   */
  mark(id, call) {
    for (const row of all(this.box, ".selected, .cited")) row.classList.remove("selected", "cited");
    if (!call) return;
    for (const other of [...call.evidence, ...call.partners])
      for (const row of this.rows.get(other) ?? []) row.classList.add("cited");
    for (const row of this.rows.get(Number(id)) ?? []) row.classList.add("selected");
    this.reveal(Number(id));
  }

  /** @param {number} id */
  reveal(id) {
    const place = this.rows.get(id)?.[0].getBoundingClientRect();
    const view = this.box.getBoundingClientRect();
    if (place && (place.top < view.top || place.bottom > view.bottom))
      this.box.scrollTop += place.top - view.top - view.height / 3;
  }
}
