import type { Plugin } from 'vite';

/** The one stylesheet is tiny, and as a file it would hold up the first paint for a round trip. */
export const inlineStyles: Plugin = {
  name: 'inline-styles',
  transformIndexHtml: {
    order: 'post',
    handler: (html, { bundle }) =>
      html.replace(/<link rel="stylesheet"[^>]*href="\/([^"]+)">/, (link, name: string) => {
        const file = bundle?.[name];
        return file?.type === 'asset' ? `<style>${String(file.source)}</style>` : link;
      }),
  },
};
