// Keeps the app itself, so that any address opens offline, and shows pushes. Of data, it stores
// only markets' pictures, which are public.
import { clientsClaim } from 'workbox-core';
import { ExpirationPlugin } from 'workbox-expiration';
import { createHandlerBoundToURL, precacheAndRoute } from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';
import { routeLaunches } from './launch.ts';
import { followTap, showPush } from './push.ts';

declare const self: ServiceWorkerGlobalScope;

/** Only the server can answer these. /api/login and /api/logout are navigations too. */
const NOT_SCREENS =
  /^\/(api|ws|assets|icons|images|embed|screenshots|sitemap\.xml|\.well-known|robots\.txt|manifest\.webmanifest)([/?]|$)/;

// The manifest is the host's to change between releases, and a browser needs it only online.
const files = self.__WB_MANIFEST.filter(
  (file) => typeof file === 'string' || file.url !== 'manifest.webmanifest',
);
precacheAndRoute(files);
routeLaunches(files);
registerRoute(
  new NavigationRoute(createHandlerBoundToURL('/index.html'), { denylist: [NOT_SCREENS] }),
);

// An address never names other bytes. At about 10 kB each, these take a few megabytes.
registerRoute(
  ({ sameOrigin, url }) => sameOrigin && url.pathname.startsWith('/images/'),
  new CacheFirst({
    cacheName: 'images',
    plugins: [new ExpirationPlugin({ maxEntries: 500, purgeOnQuotaError: true })],
  }),
);

// The first visit can then load its remaining screens offline.
clientsClaim();

self.addEventListener('message', (event) => {
  const type = (event.data as { type?: string } | null)?.type;
  // A new release waits until the trader takes it, or until every tab has closed.
  if (type === 'SKIP_WAITING') void self.skipWaiting();
  if (type === 'CLAIM') event.waitUntil(self.clients.claim());
});

self.addEventListener('push', (event) => event.waitUntil(showPush(event)));
self.addEventListener('notificationclick', (event) => event.waitUntil(followTap(event)));
