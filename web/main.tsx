import { startTransition, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { invariant } from '#shared/invariant';
import { App } from './app/App.tsx';
import { whenPageHasSettled } from './app/settled.ts';
import { startLiveUpdates } from './data/live/index.ts';
import { startOfflineCache } from './data/offline/index.ts';
import { startSession } from './data/session.ts';
import { listenForInstallPrompt } from './features/install/index.ts';
import { recoverFromMissingChunks, watchForReleases } from './features/update/index.ts';

const root = document.getElementById('root');
invariant(root, 'the page has a root element');

const settled = whenPageHasSettled();
startOfflineCache(settled);
startLiveUpdates();
startSession();
listenForInstallPrompt();
if (import.meta.env.PROD) {
  recoverFromMissingChunks();
  void settled.then(watchForReleases);
}
// A transition is drawn in slices, between which the browser stays free.
startTransition(() => {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
});
