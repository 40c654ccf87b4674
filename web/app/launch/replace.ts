import { onAccountChange } from '../../data/session/account.ts';
import { isDrawn } from './drawn.ts';
import { savedScreenHost } from './host.ts';

/** A part that was never stored may wait long for the network. The rest should not. */
const LONGEST_WAIT_MS = 3_000;

/** Takes the saved screen away once the app has drawn its own, or at once if its account has left. */
export function replaceSavedScreenWhenDrawn(): void {
  const host = savedScreenHost();
  const root = document.getElementById('root');
  if (!host || !root) return;
  let deadline: ReturnType<typeof setTimeout> | undefined;

  const drawing = new MutationObserver(() => {
    if (root.querySelector('h1')) deadline ??= setTimeout(remove, LONGEST_WAIT_MS);
    if (isDrawn(root)) remove();
  });
  const stopFollowing = onAccountChange((accountId) => {
    if (accountId !== host.dataset.account) remove();
  });
  drawing.observe(root, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });

  function remove(): void {
    drawing.disconnect();
    stopFollowing();
    clearTimeout(deadline);
    host?.remove();
    performance.mark('saved-screen-removed');
  }
}
