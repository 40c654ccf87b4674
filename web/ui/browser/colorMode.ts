import { createStore, useStore } from '../hooks/store.ts';

export type ColorMode = 'dark' | 'light';

/** index.html reads this key before the first paint. */
const STORAGE_KEY = 'hunch:color-mode';

const page = document.documentElement;
const mode = createStore<ColorMode>(page.classList.contains('light') ? 'light' : 'dark');

function show(next: ColorMode): void {
  page.classList.replace(mode.get(), next);
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', resolveColor('bg'));
  mode.set(next);
}

// The other tabs follow the one in which the mode was changed.
addEventListener('storage', ({ key, newValue }) => {
  if (key === STORAGE_KEY) show(newValue === 'light' ? 'light' : 'dark');
});

export function toggleColorMode(): void {
  const next = mode.get() === 'dark' ? 'light' : 'dark';
  show(next);
  try {
    localStorage.setItem(STORAGE_KEY, next);
  } catch {
    // With storage blocked, the choice lasts until the page is closed.
  }
}

export function useColorMode(): ColorMode {
  return useStore(mode);
}

const variableOf = (token: string): string => `--chakra-colors-${token.replaceAll('.', '-')}`;

/** A colour token (`chart.1`, `yes.solid`) for a plain element, which Chakra does not style. */
export const colorVariable = (token: string): string => `var(${variableOf(token)})`;

function resolveColor(token: string): string {
  return getComputedStyle(page).getPropertyValue(variableOf(token)).trim();
}
