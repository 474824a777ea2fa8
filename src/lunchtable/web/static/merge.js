// Merges new HTML into the page. What stays keeps its focus, its text and its open state.

/**
 * The HTML that each element was last drawn from. An element whose HTML is the same is left alone,
 * and so keeps what the browser has done to it, such as a translation.
 * @type {WeakMap<Node, string>}
 */
const sources = new WeakMap();

/**
 * @param {Element} parent
 * @param {{toString(): string}} html
 * @param {boolean} [reset] whether what the player had opened or chosen goes back to how it began
 * @returns {boolean} whether the HTML differs from the last time
 */
export function merge(parent, html, reset = false) {
  const source = String(html);
  if (sources.get(parent) === source && !reset) return false;
  sources.set(parent, source);
  const template = document.createElement("template");
  template.innerHTML = source;
  mergeChildren(parent, template.content, reset);
  decorate(parent);
  return true;
}

/** Fills in what only the browser can. @param {ParentNode} within */
export function decorate(within) {
  // The content security policy forbids style attributes, but lets a script set styles.
  for (const element of within.querySelectorAll("[data-style]")) {
    const styled = /** @type {HTMLElement} */ (element);
    styled.style.cssText = styled.dataset.style ?? "";
  }
  for (const time of within.querySelectorAll("time")) {
    if (!time.dateTime) continue;
    const at = new Date(time.dateTime);
    const dateStyle = at.toDateString() === new Date().toDateString() ? undefined : "medium";
    const local = at.toLocaleString([], { timeStyle: "short", dateStyle });
    if (time.textContent !== local) time.textContent = local;
  }
}

/** @param {Node} parent @param {Node} wanted @param {boolean} reset */
function mergeChildren(parent, wanted, reset) {
  const unused = new Set(parent.childNodes);
  const pairs = [...wanted.childNodes].map((fresh) => {
    const old = [...unused].find((it) => it.nodeName === fresh.nodeName && idOf(it) === idOf(fresh));
    if (old) unused.delete(old);
    return { old, fresh };
  });
  // Removing comes first, so that what stays need not move: moving would take its focus away.
  for (const old of unused) old.remove();
  let next = parent.firstChild;
  for (const { old, fresh } of pairs) {
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old instanceof Element && fresh instanceof Element) update(old, fresh, reset);
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    else if (fresh instanceof Element) remember(fresh);
  }
}

/** A form's `id` property would be its field of that name. @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.getAttribute("id") : null);

/** @param {Element} added */
function remember(added) {
  for (const each of [added, ...added.querySelectorAll("*")]) sources.set(each, each.outerHTML);
}

/** @param {Element} old @param {Element} fresh @param {boolean} reset */
function update(old, fresh, reset) {
  const source = fresh.outerHTML;
  if (sources.get(old) === source && !reset) return;
  sources.set(old, source);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || (name === "open" && !reset)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.nodeName !== "TEXTAREA") mergeChildren(old, fresh, reset);
  if (reset && old instanceof HTMLInputElement) old.checked = old.defaultChecked;
}
