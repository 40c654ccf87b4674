import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PluginOption } from 'vite';
import { VitePWA, type ManifestOptions } from 'vite-plugin-pwa';

/** Adds the manifest, and builds the service worker with the list of files that it keeps. */
export function installable(project: string): PluginOption {
  const manifest = readFileSync(join(project, 'manifest.webmanifest'), 'utf8');
  return VitePWA({
    strategies: 'injectManifest',
    srcDir: '../sw',
    filename: 'sw.ts',
    // The app registers it, once the first page is up.
    injectRegister: false,
    manifest: JSON.parse(manifest) as Partial<ManifestOptions>,
    includeManifestIcons: false,
    injectManifest: {
      rollupFormat: 'iife',
      // The worker has a build of its own, which does not inherit the app's log level.
      buildPlugins: { vite: [{ name: 'quiet', config: () => ({ logLevel: 'warn' }) }] },
      // Offline, other alphabets are drawn in the system's font.
      globPatterns: ['**/*.{html,js,css,svg}', 'assets/inter-{core,latin-wght}-*.woff2'],
    },
  });
}
