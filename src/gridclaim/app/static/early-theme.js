// A blocking script, because a module would run after the first paint and flash the wrong theme.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("theme") ?? '"auto"');
} catch {
  // Storage is blocked, so the system's theme holds.
}
