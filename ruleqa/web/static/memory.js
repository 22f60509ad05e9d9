// What the tab remembers, because a phone reloads a page that has been in a pocket.
// A browser may forbid storage or run out of it, and the page then simply forgets.

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}
