// Runs before the first paint, so that a chosen theme does not flash. Without one, the system's applies.
try {
  if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
} catch {
  // Storage is switched off.
}
