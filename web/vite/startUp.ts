import type { HtmlTagDescriptor, Plugin, Rolldown } from 'vite';
import { chunksFor } from './chunks.ts';

/** Modules are named by their full paths. */
interface StartUp {
  /** What the entry imports one after another before it draws. */
  steps: string[];
  /** The lazy module of a screen, by the start of the screen's path. */
  screens: Record<string, string>;
  /** Other lazy modules, which run most of their code as soon as they arrive. */
  alsoCompiled: string[];
}

/** Has V8 compile a whole file off the main thread as it arrives, not each function when called. */
const COMPILE_HINT = '//# allFunctionsCalledOnLoad\n';

/** In the page, not by the server, so that it also works when the service worker answers. */
function preloadForPath(filesByPath: Record<string, string[]>): string {
  return `for (const [path, files] of Object.entries(${JSON.stringify(filesByPath)}))
    if (location.pathname.startsWith(path)) for (const href of files)
      document.head.append(Object.assign(document.createElement('link'), { rel: 'modulepreload', href }));`;
}

function preloads(bundle: Rolldown.OutputBundle, { steps, screens }: StartUp): HtmlTagDescriptor[] {
  const urlsBeyond = (had: string[], wanted: string[]): string[] =>
    chunksFor(bundle, wanted)
      .filter((chunk) => !chunksFor(bundle, had).includes(chunk))
      .map(({ fileName }) => `/${fileName}`);
  const byPath = Object.entries(screens).map(
    ([path, id]) => [path, urlsBeyond(steps, [id])] as const,
  );
  return [
    ...urlsBeyond([], steps).map((href) => ({
      tag: 'link',
      attrs: { rel: 'modulepreload', href },
    })),
    { tag: 'script', children: preloadForPath(Object.fromEntries(byPath)) },
  ].map((tag) => ({ ...tag, injectTo: 'head' }));
}

/** Has the page ask at once for all the script that it will need, which it then runs in steps. */
export function startUp(options: StartUp): Plugin {
  const { steps, screens, alsoCompiled } = options;
  return {
    name: 'start-up',
    apply: 'build',
    buildStart() {
      // As entries, they and their imports get the tag `$initial`.
      for (const id of steps) {
        this.emitFile({ type: 'chunk', id, preserveSignature: 'allow-extension' });
      }
    },
    generateBundle: {
      // After Vite has put its list of chunks at the top, where the hint belongs.
      order: 'post',
      handler(_options, bundle) {
        const modules = [...steps, ...Object.values(screens), ...alsoCompiled];
        for (const chunk of chunksFor(bundle, modules)) chunk.code = COMPILE_HINT + chunk.code;
      },
    },
    transformIndexHtml: (_html, { bundle = {} }) => preloads(bundle, options),
  };
}
