// Starting a stopped worker is a good part of a launch. A browser that has static routes is told to
// read the launch screens and their font from a cache, without it.
import type { PrecacheEntry } from 'workbox-precaching';

/** The paths of the saved screens. */
const LAUNCH_PATHS = ['/', '/portfolio'];
const PAGE = 'index.html';
const CACHE_PREFIX = 'launch-';

interface RoutingEvent extends ExtendableEvent {
  addRoutes?: (rules: { condition: object; source: { cacheName: string } }[]) => Promise<void>;
}

declare const self: ServiceWorkerGlobalScope;

async function fill(cacheName: string, fonts: string[]): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([`/${PAGE}`, ...fonts].map((url) => new Request(url, { cache: 'no-cache' })));
  for (const path of LAUNCH_PATHS) {
    const page = await cache.match(`/${PAGE}`);
    if (page) await cache.put(path, page);
  }
}

async function dropOthers(cacheName: string): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== cacheName) await caches.delete(name);
  }
}

/** Each release has a cache of its own, so a waiting worker changes nothing that is in use. */
export function routeLaunches(files: (PrecacheEntry | string)[]): void {
  const entries = files.filter((file) => typeof file !== 'string');
  const cacheName = CACHE_PREFIX + (entries.find(({ url }) => url === PAGE)?.revision ?? '');
  const fonts = entries.flatMap(({ url }) => (url.includes('inter-core') ? `/${url}` : []));

  self.addEventListener('install', (event: RoutingEvent) => {
    const rules = [...LAUNCH_PATHS, ...fonts].map((pathname) => ({
      // What the cache lacks would go to the network, so no address with a query is routed.
      condition: { urlPattern: { pathname, search: '' }, requestMethod: 'GET' },
      source: { cacheName },
    }));
    const routed = event.addRoutes?.(rules);
    if (routed) event.waitUntil(Promise.all([routed, fill(cacheName, fonts)]));
  });
  self.addEventListener('activate', (event) => event.waitUntil(dropOthers(cacheName)));
}
