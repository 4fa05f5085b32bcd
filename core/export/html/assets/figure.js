// Puts stored pictures together, and shows one with panning, zooming and animation.

const FOLLOWERS = 8;
const [NEW_SHAPE, END_OF_PICTURE, FIRST_SHAPE] = [0, FOLLOWERS, FOLLOWERS + 1];

/** @type {Record<string, (x: number, y: number, rest: string) => string>} By the first letter of a template. */
const FRAMES = {
  r: (x, y, rest) => `<rect x=${x} y=${y}${rest} />`,
  p: (x, y, rest) => `<path d='M${x} ${y}${rest} />`,
  t: (x, y, rest) => `<text x=${x} y=${y}${rest}</text>`,
};

// Undoes what pictures.c does.
class Pictures {
  /** @param {ViewerData} data */
  constructor({ pictures, numbers }) {
    this.bytes = numbers;
    this.offset = 0;
    let count = 0;
    const templates = Array.from({ length: pictures.shapes }, () => pictures.templates[(this.read() || ++count) - 1]);
    let [x, y] = [0, 0];
    this.shapes = templates.map((template) => {
      if (template[0] === "<") return template;
      x += this.readDifference();
      y += this.readDifference();
      return FRAMES[template[0]](x / 10, y / 10, template.slice(1));
    });
    this.seen = 0;
    this.followers = new Int32Array(this.shapes.length * FOLLOWERS);
    this.shapes.forEach((_, id) => (this.followers[id * FOLLOWERS] = id + 1));
    /** @type {Int32Array[]} */
    this.sequences = [];
    while (this.offset < numbers.length) this.sequences.push(this.readSequence());
  }

  read() {
    let number = 0;
    for (let weight = 1, byte = 128; byte >= 128; weight *= 128) {
      byte = this.bytes[this.offset++];
      number += (byte % 128) * weight;
    }
    return number;
  }

  readDifference() {
    const number = this.read();
    return number % 2 ? (1 - number) / 2 : number / 2;
  }

  readSequence() {
    const { followers } = this;
    /** @type {number[]} */
    const ids = [];
    for (let code = this.read(); code !== END_OF_PICTURE; code = this.read()) {
      const latest = ids[ids.length - 1] * FOLLOWERS;
      const isRank = code > NEW_SHAPE && code < FOLLOWERS;
      let id = isRank ? followers[latest + code] : code === NEW_SHAPE ? this.seen : code - FIRST_SHAPE;
      if (ids.length > 0)
        followers.copyWithin(latest + 1, latest, latest + (isRank ? code : FOLLOWERS - 1))[latest] = id;
      for (let left = this.read(); left >= 0; left--, id = followers[id * FOLLOWERS]) {
        ids.push(id);
        this.seen = Math.max(this.seen, id + 1);
      }
    }
    return Int32Array.from(ids);
  }

  /** @param {number} picture */
  svg(picture) {
    const markup = Array.from(this.sequences[picture], (id) => this.shapes[id]).join("");
    return /** @type {SVGSVGElement} */ (make("div", { innerHTML: `${markup}</svg>` }).firstChild);
  }
}

const MOST_ANIMATED_SHAPES = 3000;

/**
 * Notes how a picture looks. The result animates its successor: new shapes fade in, and a call glides to its new line.
 * @type {(before: Element) => (after: Element) => void}
 */
function prepareAnimation(before) {
  const SHAPES = "rect, path, text";
  const CALLS = "[data-call]:not(.absent, .removed)";
  const old = all(before, SHAPES);
  if (old.length > MOST_ANIMATED_SHAPES || matchMedia("(prefers-reduced-motion)").matches) return () => {};
  const shapes = new Set(old.map((shape) => shape.outerHTML));
  const lines = new Set(all(before, CALLS).map((line) => line.dataset.id));
  const places = new Map(all(before, CALLS).map((line) => [line.dataset.call, line.querySelector("text.m.k")]));
  const corners = new Map(Array.from(places, ([call, text]) => [call, text?.getBoundingClientRect()]));
  return (after) => {
    for (const shape of all(after, SHAPES))
      if (!shapes.has(shape.outerHTML)) shape.animate({ opacity: [0.3, 1] }, 180);
    for (const line of all(after, CALLS)) {
      const text = /** @type {SVGTextElement | null} */ (line.querySelector("text.m.k"));
      const from = corners.get(line.dataset.call);
      if (!from || !text || lines.has(line.dataset.id)) continue;
      const to = text.getBoundingClientRect();
      const scale = text.getScreenCTM()?.a ?? 1;
      const shift = `translate(${(from.x - to.x) / scale}px, ${(from.y - to.y) / scale}px)`;
      line.animate({ transform: [shift, "none"] }, { duration: 500, easing: "ease-in-out" });
    }
  };
}

const ZOOM = { least: 0.05, legible: 0.7, comfortable: 1.15, most: 4, step: 1.25 };

// The figure scrolls as any box does, so the wheel, the scroll bars and a finger need no code.
class Figure {
  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    this.scale = 1;
    this.zoomedByHand = false;
    box.tabIndex = 0;
    this.listenForDrags();
    this.listenForZooming();
    new ResizeObserver(() => this.zoomedByHand || this.fitWidth()).observe(box);
  }

  get svg() {
    return /** @type {SVGSVGElement} */ (this.box.querySelector("svg"));
  }

  /** @param {SVGSVGElement} svg */
  show(svg) {
    const sameLayout = svg.getAttribute("viewBox") === this.svg.getAttribute("viewBox");
    const animate = sameLayout ? prepareAnimation(this.svg) : null;
    svg.style.cssText = this.svg.style.cssText;
    this.svg.replaceWith(svg);
    if (animate) animate(svg);
    else this.open();
  }

  // A graph that is too wide would otherwise open on an empty corner.
  open() {
    this.zoomedByHand = false;
    this.fitWidth();
    this.box.scrollTop = 0;
    const entry = this.svg.querySelector(".block")?.getBoundingClientRect();
    const view = this.box.getBoundingClientRect();
    if (entry) this.box.scrollLeft += entry.x + entry.width / 2 - view.x - view.width / 2;
  }

  // A phone gets the whole width, however small. Selecting a call then zooms in.
  fitWidth() {
    const fitting = (this.box.clientWidth - 2) / this.svg.viewBox.baseVal.width;
    const isNarrow = this.box.clientWidth < 500;
    this.setScale(Math.min(isNarrow ? fitting : Math.max(fitting, ZOOM.legible), ZOOM.comfortable));
  }

  fitWhole() {
    const { width, height } = this.svg.viewBox.baseVal;
    const fitting = Math.min((this.box.clientWidth - 2) / width, (this.box.clientHeight - 2) / height);
    this.zoom(Math.min(fitting, ZOOM.comfortable) / this.scale);
  }

  /** @param {number} scale */
  setScale(scale) {
    this.scale = Math.min(Math.max(scale, ZOOM.least), ZOOM.most);
    this.svg.style.setProperty("--width", `${Math.floor(this.svg.viewBox.baseVal.width * this.scale)}px`);
  }

  /**
   * Keeps a point of the screen still, by default the middle.
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [point]
   */
  zoom(factor, point) {
    const view = this.box.getBoundingClientRect();
    const [x, y] = point ? [point.clientX, point.clientY] : [view.x + view.width / 2, view.y + view.height / 2];
    const before = this.svg.getBoundingClientRect();
    this.zoomedByHand = true;
    this.setScale(this.scale * factor);
    const after = this.svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.box.scrollBy(after.x + (x - before.x) * grown - x, after.y + (y - before.y) * grown - y);
  }

  /**
   * Brings a line and the labels beside its block into sight.
   * @param {Element | null | undefined} line
   */
  reveal(line) {
    if (!line) return;
    const block = line.closest(".block") ?? line;
    const fitting = (this.scale * this.box.clientWidth) / (block.getBoundingClientRect().width + 8);
    if (this.scale < Math.min(fitting, ZOOM.legible) && !this.zoomedByHand)
      this.zoom(Math.min(fitting, ZOOM.legible) / this.scale);
    const view = this.box.getBoundingClientRect();
    const [across, down] = [block.getBoundingClientRect(), line.getBoundingClientRect()];
    if (across.left < view.left || across.right > view.right)
      this.box.scrollLeft += across.x + across.width / 2 - view.x - this.box.clientWidth / 2;
    if (down.top < view.top + 20 || down.bottom > view.bottom - 40)
      this.box.scrollTop += down.y - view.y - view.height / 3;
  }

  listenForDrags() {
    const box = this.box;
    let travelled = 0;
    box.addEventListener("pointerdown", () => (travelled = 0));
    box.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1) return;
      travelled += Math.abs(event.movementX) + Math.abs(event.movementY);
      if (travelled <= 4) return;
      box.setPointerCapture(event.pointerId);
      box.scrollBy(-event.movementX, -event.movementY);
    });
    // The end of a drag is no click.
    box.addEventListener("click", (event) => travelled > 4 && event.stopImmediatePropagation());
  }

  listenForZooming() {
    /** @param {WheelEvent} event */
    const turn = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event);
    };
    let span = 0;
    /** @param {TouchEvent} event */
    const pinch = (event) => {
      if (event.touches.length !== 2) return;
      event.preventDefault();
      const [a, b] = Array.from(event.touches);
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
      if (event.type === "touchmove" && span > 0) this.zoom(now / span, middle);
      span = now;
    };
    this.box.addEventListener("wheel", turn, { passive: false });
    this.box.addEventListener("touchstart", pinch, { passive: false });
    this.box.addEventListener("touchmove", pinch, { passive: false });
  }
}
