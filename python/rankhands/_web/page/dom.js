// Making elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element: `make("p", {class: "note"}, "text")`. An attribute that is false or null is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, children.flat());
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} onTap
 * @param {Record<string, string | number | boolean | null>} attributes
 */
export function button(label, onTap, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onTap);
  return element;
}

/**
 * A button that is on or off.
 * @param {Child | Child[]} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} onChange
 * @param {Record<string, string | number | boolean | null>} attributes
 */
export function toggle(label, isOn, onChange, attributes = {}) {
  return button(label, () => onChange(!isOn), { "aria-pressed": String(isOn), ...attributes });
}

/**
 * One text box and its button. Enter works too.
 * @param {string} label
 * @param {Record<string, string | number | boolean>} attributes of the box
 * @param {string} verb
 * @param {(text: string) => void} onSubmit
 */
export function question(label, attributes, verb, onSubmit) {
  const box = make("input", { type: "text", autocomplete: "off", "data-key": label, ...attributes });
  const submit = make("button", { type: "submit", class: "main" }, verb);
  const form = make("form", { class: "question" }, make("label", {}, label, box), submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(box.value);
  });
  return form;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Draws a part of the page again, but only if its data have changed: so what is half typed or picked in it survives
 * other people's moves. The keyboard's focus stays on the control of the same name.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function draw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, build());
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("button, input, select, a")]);
  controls.find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
}

/** @param {Element} control */
function nameOf(control) {
  return control.getAttribute("data-key") ?? control.getAttribute("aria-label") ?? control.textContent;
}

/**
 * `ann, bob and cy`.
 * @param {string[]} words
 */
export function listed(words) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words[words.length - 1]}` : words.join("");
}
