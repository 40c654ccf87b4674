// The data layer starts first, so that its requests are under way while the screens' code arrives.
import { listenForInstallPrompt } from './app/install/install.ts';
import { replaceSavedScreenWhenDrawn } from './app/launch/replace.ts';
import { whenPageHasSettled } from './app/settled.ts';
import { recoverFromMissingChunks } from './app/update/missingChunk.ts';
import { watchForReleases } from './app/update/release.ts';
import { rememberClockOffset } from './data/api/clockOffset.ts';
import { fetchFirstScreen } from './data/cache/firstScreen.ts';
import { startLiveUpdates } from './data/live/index.ts';
import { startOfflineCache } from './data/offline/index.ts';
import { rememberReferral } from './data/session/referral.ts';
import { startSession } from './data/session/session.ts';
import { surviveTranslation } from './ui/browser/translation.ts';
import { watchBackButton } from './ui/overlays/backButton.ts';

rememberClockOffset();
rememberReferral();
watchBackButton();
surviveTranslation(document.body);
// Imported apart, each runs as soon as it has arrived, while the rest is still downloading.
const code = Promise.all([
  import('./app/theme/ThemeProvider.tsx'),
  import('react-dom/client'),
  import('./app/render.tsx'),
]);
const settled: Promise<void> = code
  .then(([, , { render }]) => render(firstScreenData))
  .then(whenPageHasSettled);
replaceSavedScreenWhenDrawn();
startOfflineCache(settled);
startLiveUpdates();
const firstScreenData = fetchFirstScreen(location.pathname, settled);
startSession();
listenForInstallPrompt();
if (import.meta.env.PROD) {
  recoverFromMissingChunks();
  void settled.then(watchForReleases);
}
