/* global document */
// Blocks the first paint, so that someone who chose the light mode never sees the dark one.
try {
  if (localStorage.getItem('hunch:color-mode') === 'light') {
    document.documentElement.className = 'light';
    document.querySelector('meta[name="theme-color"]').content = '#f6f7fa';
  }
} catch {
  // With storage blocked, the default stands.
}
