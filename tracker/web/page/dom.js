// What every part of the page uses. Whatever the tracker sends goes in as text, and never as markup.

export const byId = (id) => document.getElementById(id);

// A television or a laptop, on which nothing scrolls. page.css has the same query.
export const wideScreen = matchMedia("(min-width: 900px) and (orientation: landscape)");

export function element(tag, looks, ...children) {
  const made = document.createElement(tag);
  made.className = looks;
  made.append(...children);
  return made;
}

// A screen reader speaks a live region again whenever it is written.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function notify(text, refused = false) {
  setText("notice", text);
  byId("notice").classList.toggle("refused", refused);
}

// Safari cannot vibrate, and other browsers do so only after a touch. So it also flashes.
export function callAttention(part) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  part.animate({ boxShadow: ["0 0 0 0 orange", "0 0 0 1rem transparent"] }, { duration: 600, iterations: 3 });
}

// Storage may be switched off, and then the page only forgets at a reload.
export function remembered(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
  return value;
}
