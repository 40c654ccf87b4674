import { openDialog } from '../../data/dialogs.ts';
import { isInsidePhantom, isInstalled, isIos } from '../../ui/browser/device.ts';
import { createStore, useStore } from '../../ui/hooks/store.ts';

/** Chromium's `beforeinstallprompt`. */
interface InstallPrompt extends Event {
  prompt: () => Promise<unknown>;
}

const browserPrompt = createStore<InstallPrompt | null>(null);

/** The event comes once and early, so this must run as the app starts. */
export function listenForInstallPrompt(): void {
  addEventListener('beforeinstallprompt', (event) => {
    // In place of the browser's own banner.
    event.preventDefault();
    browserPrompt.set(event as InstallPrompt);
  });
  addEventListener('appinstalled', () => browserPrompt.set(null));
}

/** The way to install Hunch, or null where there is none to offer. */
export function useInstall(): (() => void) | null {
  const offered = useStore(browserPrompt);
  if (isInstalled() || isInsidePhantom()) return null;
  if (!offered) return isIos() ? () => openDialog({ kind: 'install' }) : null;
  return () => {
    // It can be used once. After a refusal the browser offers another.
    browserPrompt.set(null);
    void offered.prompt();
  };
}
