import { ChakraProvider, createSystem } from '@chakra-ui/react';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Plugin } from 'vite';
import { config } from '../app/theme/config.ts';
import { pageConfig } from '../app/theme/page.ts';

/** On a server, Emotion renders its rules as `style` elements. */
function globalStyles(): string {
  const value = createSystem(config, pageConfig);
  const html = renderToStaticMarkup(createElement(ChakraProvider, { value, children: null }));
  return html.replace(/<\/?style[^>]*>/g, '');
}

/** Works out the theme's global rules here, so that no phone has to. */
export const themeStyles: Plugin = {
  name: 'theme-styles',
  transformIndexHtml: () => [{ tag: 'style', children: globalStyles(), injectTo: 'head' }],
};
