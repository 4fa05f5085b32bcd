// What all pages use: making elements, unpacking data, and keeping state in the address.

document.documentElement.classList.add("scripted");

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(label: string, title: string, onclick: () => void) => HTMLButtonElement} */
const button = (label, title, onclick) => {
  const element = make("button", { title, onclick }, label);
  if (label.length === 1) element.setAttribute("aria-label", title);
  return element;
};

/** @type {(element: Element, pressed: boolean) => void} */
const press = (element, pressed) => element.setAttribute("aria-pressed", String(pressed));

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) => Array.from(within.querySelectorAll(selector));

/** @type {(within: ParentNode, selector: string) => HTMLElement} For what is sure to be there. */
const one = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const hit = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(event: KeyboardEvent) => boolean} */
const isBrowserKey = (event) => event.ctrlKey || event.altKey || event.metaKey;

/** @type {(within: ParentNode) => Promise<unknown>} The bytes that follow the JSON become its `numbers`. */
async function unpack(within) {
  const text = atob(one(within, "script.data").textContent ?? "");
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  const data = new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  const end = data.indexOf(0);
  return { ...JSON.parse(new TextDecoder().decode(data.subarray(0, end))), numbers: data.subarray(end + 1) };
}

/** @type {() => URLSearchParams} */
const readAddress = () => new URLSearchParams(location.hash.slice(1));

/** @type {(fragment: string) => void} Adds nothing to the history. */
function writeAddress(fragment) {
  history.replaceState(null, "", location.href.split("#")[0] + (fragment && `#${fragment}`));
}
