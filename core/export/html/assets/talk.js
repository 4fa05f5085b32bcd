// Presents a talk's slides with the keys of the window's presenter, and opens the viewer on a call that is clicked.

class Talk {
  constructor() {
    this.slides = all(document, ".slide");
    this.stage = one(document, ".slides");
    this.current = 0;
    this.typed = "";
    this.began = Date.now();
    /** @type {Viewer | null} */
    this.viewer = null;
    /** @type {Window | null} */
    this.speakerWindow = null;
    this.speaker = make("div", { className: "speaker" });
    this.clock = make("p", { className: "clock" });
    this.notes = make("p", { className: "slide-notes", hidden: true });
    this.place = make("span");
    this.place.setAttribute("role", "status");
    this.exploreButton = button("Explore", "Open this slide's function. Key: e", () => this.explore(null));
    this.bar = make("nav", { className: "bar" },
      button("‹", "Previous slide", () => this.turn(-1)), this.place, button("›", "Next slide", () => this.turn(1)),
      this.exploreButton, button("Notes", "Show the speaker notes here. Key: t", () => this.toggleNotes()),
      button("Speaker", "Open the speaker view. Key: s", () => this.toggleSpeaker()),
      button("Full screen", "Key: f", () => this.toggleFullScreen()));
    document.body.append(this.notes, this.bar);
    this.listen();
    this.followAddress();
  }

  listen() {
    addEventListener("keydown", (event) => (this.viewer ? this.handleViewerKey(event) : this.handleKey(event)));
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("pagehide", () => this.speakerWindow?.close());
    this.stage.addEventListener("click", (event) => {
      const call = hit(event, "[data-function] [data-call]")?.dataset.call;
      if (call === undefined) this.turn(1);
      else this.explore(call);
    });
    this.stage.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.turn(-1);
    });
    setInterval(() => this.tick(), 1000);
  }

  followAddress() {
    this.go(Number(/^#slide-(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1);
  }

  /** @param {number} index */
  go(index) {
    const before = this.slides[this.current];
    this.current = Math.max(0, Math.min(index, this.slides.length - 1));
    const slide = this.slides[this.current];
    const continues = slide !== before && slide.dataset.function === before.dataset.function;
    const animate = continues ? prepareAnimation(before) : null;
    before.classList.remove("shown");
    slide.classList.add("shown");
    this.stage.classList.remove("blank");
    animate?.(slide);
    this.type("");
    this.exploreButton.disabled = slide.dataset.function === undefined;
    this.notes.textContent = slide.querySelector(".notes")?.textContent ?? "This slide has no notes.";
    /** @type {(each: HTMLElement | undefined) => Node} */
    const copy = (each) => each?.querySelector("svg")?.cloneNode(true) ?? make("p", {}, "End of the talk");
    this.speaker.replaceChildren(copy(slide), copy(this.slides[this.current + 1]),
      make("p", {}, this.notes.textContent), this.clock);
    this.tick();
    writeAddress(slide.id);
  }

  /** @param {number} offset From a blank screen, it only brings the slide back. */
  turn(offset) {
    this.go(this.current + (this.stage.classList.contains("blank") ? 0 : offset));
  }

  /** @param {string} digits */
  type(digits) {
    this.typed = digits;
    this.bar.classList.toggle("typing", digits !== "");
    this.place.textContent = digits ? `Enter goes to slide ${digits}` : `${this.current + 1} / ${this.slides.length}`;
  }

  tick() {
    const elapsed = new Date(Date.now() - this.began).toISOString().slice(11, 19);
    const time = new Date().toLocaleTimeString([], { timeStyle: "short" });
    this.clock.textContent = `Slide ${this.current + 1} of ${this.slides.length} · ${elapsed} · ${time}`;
  }

  toggleNotes() {
    this.notes.hidden = !this.notes.hidden;
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  }

  toggleSpeaker() {
    if (this.speakerWindow && !this.speakerWindow.closed) return this.speakerWindow.close();
    this.speakerWindow = open("", "", "popup,width=1000,height=640");
    if (!this.speakerWindow) return this.toggleNotes();
    const page = this.speakerWindow.document;
    page.title = "Speaker view";
    Object.assign(page.documentElement.dataset, document.documentElement.dataset);
    page.head.append(one(document, "style").cloneNode(true));
    page.body.append(this.speaker);
    page.addEventListener("keydown", (event) => this.handleKey(event));
  }

  /** @param {string | null} call */
  async explore(call) {
    const slide = this.slides[this.current];
    const template = document.querySelectorAll("template")[Number(slide.dataset.function)];
    if (!template) return;
    const root = /** @type {HTMLElement} */ (one(template.content, ".viewer").cloneNode(true));
    const data = /** @type {ViewerData} */ (await unpack(root));
    this.closeViewer();
    const back = button("← Slide", "Back to the talk. Key: Escape", () => this.closeViewer());
    one(root, "header").prepend(back);
    document.body.append(root);
    this.viewer = new Viewer(root, data, () => {});
    const chosen = call ?? slide.querySelector(".selected")?.getAttribute("data-call") ?? "";
    this.viewer.select(chosen in data.calls ? chosen : null);
    document.body.classList.add("exploring");
    back.focus();
  }

  closeViewer() {
    this.viewer?.root.remove();
    this.viewer = null;
    document.body.classList.remove("exploring");
  }

  /** @param {KeyboardEvent} event In full screen, the browser keeps Escape for itself. */
  handleViewerKey(event) {
    if (["Escape", "e"].includes(event.key) && !isBrowserKey(event)) this.closeViewer();
    else this.viewer?.handleKey(event);
  }

  /** @param {KeyboardEvent} event */
  handleKey(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (isBrowserKey(event) || (hit(event, "button:focus-visible") && [" ", "Enter"].includes(key))) return;
    if (/^\d$/.test(key)) this.type((this.typed + key).slice(0, 5));
    else if (this.typed && key === "Enter") this.go(Number(this.typed) - 1);
    else if (this.typed && key === "Backspace") this.type(this.typed.slice(0, -1));
    else if (key === "Escape") this.type("");
    else if (key === " ") this.turn(event.shiftKey ? -1 : 1);
    else if (["ArrowRight", "ArrowDown", "PageDown", "Enter", "n"].includes(key)) this.turn(1);
    else if (["ArrowLeft", "ArrowUp", "PageUp", "Backspace", "p"].includes(key)) this.turn(-1);
    else if (key === "Home" || key === "End") this.go(key === "Home" ? 0 : this.slides.length);
    else if (key === "b" || key === ".") this.stage.classList.toggle("blank");
    else if (key === "f") this.toggleFullScreen();
    else if (key === "s") this.toggleSpeaker();
    else if (key === "t") this.toggleNotes();
    else if (key === "e") this.explore(null);
    else return;
    event.preventDefault();
  }
}
