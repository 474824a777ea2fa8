// localStorage, which a browser may refuse or fill. The page then remembers while it is open.

const fallback = new Map();
// A television must neither show nor send what a player has left in the same browser.
const stored = () => (document.querySelector(".screen") ? null : localStorage);

export function recall(key) {
  if (fallback.has(key)) return fallback.get(key);
  try {
    return JSON.parse(stored().getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    if (value === null) stored().removeItem(key);
    else stored().setItem(key, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}
