// One function's viewer. Its state chooses a stored picture, and everything else follows from that state.

/** @type {Mode[]} */
const MODES = ["before", "after", "diff"];

class Viewer {
  /**
   * @param {HTMLElement} root
   * @param {ViewerData} data
   * @param {(state: ViewerState) => void} onChange
   */
  constructor(root, data, onChange) {
    this.root = root;
    this.data = data;
    this.onChange = onChange;
    this.pictures = new Pictures(data);
    this.figure = new Figure(one(root, "figure"));
    this.panel = new Panel(one(root, "aside"), data, this.pictures);
    this.listings = data.listings.map((listing) => new Listing(listing, this.panel));
    /** @type {ViewerState} */
    this.initial = { call: data.call ?? null, mode: data.mode, focus: data.focus, step: null };
    this.state = this.initial;

    this.modeButtons = MODES.map((mode) =>
      button(mode[0].toUpperCase() + mode.slice(1), `Key: ${mode[0]}`, () => this.set({ mode, step: null })));
    this.focusButton = button("Focus", "Fold what does not matter to the selected call. Key: f", () => this.focus());
    this.listingButtons = data.listings.map(({ title }, index) =>
      button(title, `Show the ${title} beside the graph. Key: s`, () => this.toggleListing(index)));
    this.backButton = button("‹", "Step back. Key: Left", () => this.stepBy(-1));
    this.nextButton = button("›", "Step forward. Key: Right", () => this.stepBy(1));
    this.slider = make("input", { type: "range", min: "0", oninput: () => this.stepTo(this.slider.valueAsNumber) });
    this.stages = make("div", { className: "chips" });
    this.caption = make("p");
    this.life = make("span");
    this.stepper = make("nav", { className: "stepper" }, this.backButton, this.nextButton, this.caption, this.slider,
      this.stages);
    this.addControls();
    this.listen();
    if (data.listings[0].title === "Source" && root.clientWidth >= 1200) this.toggleListing(0);
    this.figure.open();
  }

  addControls() {
    this.slider.setAttribute("aria-label", "Step");
    this.caption.setAttribute("role", "status");
    const { figure } = this;
    one(this.root, "header").append(make("nav", {},
      make("div", { className: "joined" }, ...this.modeButtons), this.focusButton,
      make("div", { className: "joined" }, ...this.listingButtons)));
    const zoom = make("div", { className: "joined" },
      button("−", "Zoom out. Key: -", () => figure.zoom(1 / ZOOM.step)),
      button("Fit", "Show the whole graph. Key: 0", () => figure.fitWhole()),
      button("+", "Zoom in. Key: +", () => figure.zoom(ZOOM.step)));
    const main = one(this.root, "main");
    main.append(make("div", { className: "status" }, this.life, zoom), this.stepper);
    main.before(...this.listings.map((listing) => listing.box));
    for (const each of this.listingButtons) press(each, false);
  }

  listen() {
    this.figure.box.addEventListener("click", (event) => {
      const call = hit(event, "[data-call]")?.dataset.call;
      if (call !== undefined && call in this.data.calls) this.select(call, this.figure.scale < ZOOM.legible);
    });
    this.figure.box.addEventListener("pointerover", (event) => this.addTitle(hit(event, "[data-id]")));
    this.panel.box.addEventListener("click", (event) => {
      const entry = hit(event, "details[id] > summary")?.parentElement?.id.slice("call-".length);
      const link = hit(event, "[data-id], [data-call]")?.dataset;
      if (entry !== undefined) {
        event.preventDefault();
        this.select(entry === this.state.call ? null : entry);
      } else if (link?.call) this.select(link.call);
      else if (link?.id) this.pointAt(Number(link.id));
    });
    this.panel.box.addEventListener("toggle", () => this.showNumbers(), true);
    for (const listing of this.listings) {
      // A line with several calls gives the next at each click.
      listing.box.addEventListener("click", (event) => {
        const calls = hit(event, "[data-calls]")?.dataset.calls?.split(" ");
        if (calls && getSelection()?.isCollapsed)
          this.select(calls[(calls.indexOf(this.state.call ?? "") + 1) % calls.length]);
      });
    }
  }

  /** @param {HTMLElement | null} line */
  addTitle(line) {
    const text = line && this.data.titles[line.dataset.id ?? ""];
    if (!text || line.querySelector("title")) return;
    line.appendChild(document.createElementNS(line.namespaceURI, "title")).textContent = text;
  }

  showNumbers() {
    this.root.classList.toggle("numbered", this.panel.box.querySelector("details[id][open] .more[open]") !== null);
  }

  /** @returns {CallData | undefined} */
  get call() {
    return this.data.calls[this.state.call ?? ""];
  }

  /** @returns {Views} */
  get views() {
    return this.data.views[this.state.call ?? ""] ?? this.data.unselected;
  }

  /** @returns {Step[]} */
  get steps() {
    return this.data.timelines[this.views.timeline ?? -1] ?? [];
  }

  // The viewer falls back on what a large function does have.
  get picture() {
    const { mode, focus, step } = this.state;
    const { views } = this;
    const index = MODES.indexOf(mode);
    if (step !== null) return this.steps[step][0];
    const own = (focus && views.focus ? views.focus : views.modes)?.[index];
    return own ?? (mode === this.data.mode ? views.picture : this.data.unselected.modes?.[index]) ?? 0;
  }

  /**
   * The line that shows an instruction, or the one that stands for it in this picture.
   * @param {number} id
   */
  line(id) {
    const { svg } = this.figure;
    const own = `[data-id="${id}"]`;
    return [`${own}:not(.absent)`, `[data-call="${id}"]:not(.absent)`, own, `[data-id="${this.data.sharedLines[id]}"]`]
      .reduce((/** @type {Element | null} */ found, selector) => found ?? svg.querySelector(selector), null);
  }

  /** @param {number} id */
  pointAt(id) {
    const line = this.line(id);
    this.figure.reveal(line);
    line?.animate({ opacity: [1, 0.15, 1] }, { duration: 350, iterations: 2 });
    for (const listing of this.listings) listing.reveal(id);
  }

  /**
   * @param {Partial<ViewerState>} change
   * @param {boolean} reveal false where the reader is already looking at the place
   */
  set(change, reveal = true) {
    const [before, wasShown] = [this.state, this.root.classList.contains("ready")];
    this.state = { ...before, ...change };
    const { call, step } = this.state;
    this.panel.say(call === null || this.call ? "" :
      `This function has no call #${call}. It may have changed since the link was made.`);
    if (!this.call) this.state.call = null;
    if (step !== null && !this.steps[step]) this.state.step = null;

    const layout = this.figure.svg.getAttribute("viewBox");
    this.figure.show(this.pictures.svg(this.picture));
    const selected = this.state.call === null ? null : this.line(Number(this.state.call));
    if (!selected?.matches(".selected, .partner")) selected?.classList.add("chosen");
    const current = this.figure.svg.querySelector(".line.current") ?? this.figure.svg.querySelector(".entered");
    if (reveal || layout !== this.figure.svg.getAttribute("viewBox"))
      this.figure.reveal(this.state.step === null ? selected : current ?? selected);
    if (before.call !== this.state.call || !wasShown) {
      this.panel.open(this.state.call);
      for (const listing of this.listings) listing.mark(this.state.call, this.call);
      this.showNumbers();
    }
    this.updateControls(before.call !== this.state.call || !wasShown);
    this.root.classList.add("ready");
    this.onChange(this.state);
  }

  /** @param {boolean} hasNewSteps */
  updateControls(hasNewSteps) {
    const { mode, focus, step } = this.state;
    const { steps } = this;
    this.modeButtons.forEach((each, index) => press(each, step === null && MODES[index] === mode));
    this.focusButton.hidden = !Object.values(this.data.views).some((views) => views.focus);
    this.focusButton.disabled = !this.views.focus;
    press(this.focusButton, focus && step === null && !this.focusButton.disabled);
    this.life.textContent = this.views.life ?? "";

    this.stepper.hidden = steps.length === 0;
    this.backButton.disabled = step === 0;
    this.slider.max = String(steps.length);
    this.slider.value = String(step ?? steps.length);
    this.caption.textContent = step === null ? this.data.outcome : steps[step][2];
    const stages = [...steps.map(([, stage]) => stage), this.data.stages.length - 1];
    const distinct = [...new Set(stages)];
    if (hasNewSteps)
      this.stages.replaceChildren(...distinct.map((stage) =>
        button(this.data.stages[stage], "", () => this.stepTo(stages.indexOf(stage)))));
    all(this.stages, "button").forEach((each, index) => press(each, distinct[index] === stages[step ?? steps.length]));
  }

  /**
   * @param {string | null} call
   * @param {boolean} reveal
   */
  select(call, reveal = true) {
    this.set({ call, step: null }, reveal);
  }

  /** @param {number} offset */
  selectNext(offset) {
    const calls = Array.from(this.panel.entries.keys());
    const index = this.state.call === null ? Math.min(offset, 0) : calls.indexOf(this.state.call) + offset;
    this.select(calls.at(index % calls.length) ?? null);
  }

  focus() {
    if (this.views.focus) this.set({ focus: !this.state.focus || this.state.step !== null, step: null });
  }

  /** @param {number} index */
  stepTo(index) {
    this.set({ step: index < this.steps.length ? Math.max(index, 0) : null });
  }

  /** @param {number} offset Forward from the result begins again. */
  stepBy(offset) {
    this.stepTo(this.state.step === null && offset > 0 ? 0 : (this.state.step ?? this.steps.length) + offset);
  }

  /** @param {number} chosen */
  toggleListing(chosen) {
    this.listings.forEach((listing, index) => {
      listing.box.hidden = index !== chosen || !listing.box.hidden;
      press(this.listingButtons[index], !listing.box.hidden);
      listing.mark(this.state.call, this.call);
    });
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const isArrow = event.key.startsWith("Arrow");
    if (isBrowserKey(event) || (isArrow && event.target === this.slider)) return;
    /** @type {(x: number, y: number) => () => void} */
    const pan = (x, y) => () => this.figure.box.scrollBy(x * 80, y * 80);
    /** @type {Record<string, () => void>} */
    const actions = isArrow && event.shiftKey ?
      { ArrowLeft: pan(-1, 0), ArrowRight: pan(1, 0), ArrowUp: pan(0, -1), ArrowDown: pan(0, 1) } : {
        b: () => this.set({ mode: "before", step: null }),
        a: () => this.set({ mode: "after", step: null }),
        d: () => this.set({ mode: "diff", step: null }),
        f: () => this.focus(),
        s: () => this.toggleListing(this.listings.findIndex((listing) => !listing.box.hidden) + 1),
        n: () => this.selectNext(1),
        p: () => this.selectNext(-1),
        ArrowRight: () => this.stepBy(1),
        ArrowLeft: () => this.stepBy(-1),
        Escape: () => this.select(null),
        "+": () => this.figure.zoom(ZOOM.step),
        "=": () => this.figure.zoom(ZOOM.step),
        "-": () => this.figure.zoom(1 / ZOOM.step),
        0: () => this.figure.fitWhole(),
      };
    if (!(event.key in actions)) return;
    event.preventDefault();
    actions[event.key]();
  }
}

/** @type {(state: ViewerState, initial: ViewerState) => string} "call-4&mode=after&step=2" */
function formatViewerState({ call, mode, focus, step }, initial) {
  return [
    call !== null ? `call-${call}` : initial.call !== null && "no-call",
    mode !== initial.mode && `mode=${mode}`,
    focus !== initial.focus && `focus=${Number(focus)}`,
    step !== null && `step=${step}`,
  ].filter(Boolean).join("&");
}

/** @type {(initial: ViewerState) => ViewerState} */
function readViewerState(initial) {
  const address = readAddress();
  const call = Array.from(address.keys()).find((key) => key.startsWith("call-"))?.slice("call-".length);
  return {
    call: call ?? (address.has("no-call") ? null : initial.call),
    mode: MODES.find((mode) => mode === address.get("mode")) ?? initial.mode,
    focus: address.has("focus") ? address.get("focus") === "1" : initial.focus,
    step: address.has("step") ? Number(address.get("step")) : null,
  };
}

async function startFunction() {
  const root = one(document, ".viewer");
  const data = /** @type {ViewerData} */ (await unpack(root));
  /** @type {Viewer} */
  const viewer = new Viewer(root, data, (state) => writeAddress(formatViewerState(state, viewer.initial)));
  // The index passes its state as the query, to get it back.
  const back = /** @type {HTMLAnchorElement | null} */ (root.querySelector(".back"));
  if (back) back.hash = location.search.slice(1);
  addEventListener("keydown", (event) => viewer.handleKey(event));
  addEventListener("hashchange", () => viewer.set(readViewerState(viewer.initial)));
  addEventListener("beforeprint", () => {
    for (const [id, entry] of viewer.panel.entries) {
      viewer.panel.complete(id);
      entry.open = true;
    }
    for (const edit of all(root, ".edit")) edit.setAttribute("open", "");
  });
  addEventListener("afterprint", () => viewer.panel.open(viewer.state.call));
  viewer.set(readViewerState(viewer.initial));
}
