import { createSystem } from '@chakra-ui/react';
import type { Plugin } from 'vite';
import { config } from '../app/theme/config.ts';

const STYLED_SYSTEM = /@chakra-ui\/react\/dist\/esm\/styled-system\/([\w-]+)\.js$/;

/** Code that fills the dictionary's tables with what Chakra works out from the theme's tokens. */
function finishedTokens(): string {
  const { tokens } = createSystem(config);
  const byCategory = Object.fromEntries(
    [...tokens.categoryMap.keys()].map((name) => [name, tokens.getCategoryValues(name)]),
  );
  const palettes = [...tokens.colorPaletteMap].map(([name, variables]) => [name, [...variables]]);
  const breakpoints = tokens.allTokens
    .filter(({ path }) => path[0] === 'breakpoints')
    .map(({ name, value }) => ({ name, value: String(value) }));
  return `byCategoryJson = ${JSON.stringify(byCategory)};
    for (const [category, values] of Object.entries(byCategoryJson))
      for (const name in values) flatMap.set(category + '.' + name, values[name]);
    for (const [name, variables] of ${JSON.stringify(palettes)})
      colorPaletteMap.set(name, new Map(variables));
    for (const token of ${JSON.stringify(breakpoints)}) tokenNameMap.set(token.name, token);`;
}

/** By file: a piece of Chakra's source, and what takes its place. No style comes out otherwise. */
const EDITS: Record<string, [from: string | RegExp, to: string][]> = {
  system: [
    // The app has one config, so there is nothing to merge.
    ['mergeConfigs(...configs)', 'configs[0]'],
    // The reset, the tokens' variables and the page's own rules are in the HTML already.
    ['[getPreflightCss(), getGlobalCss(), getTokenCss()]', '[]'],
  ],
  // This leaves `useToken` and `system.token` empty. Use a token's name in a style instead.
  'token-dictionary': [[/^ {2}registerTokens\(\);[^]*?^ {2}build\(\);/m, finishedTokens()]],
  // Only Chakra's command line reads these types.
  utility: [
    ['assignPropertyType(property, config);', ''],
    ['assignPropertyTypes();', ''],
  ],
  // It would list every condition anew for each declaration.
  conditions: [['keys().includes(key)', 'Object.hasOwn(values, key)']],
};

/** Takes out work that Chakra has no setting for, and that would be a phone's longest task. */
export const leanChakra: Plugin = {
  name: 'lean-chakra',
  apply: 'build',
  transform: {
    filter: { id: STYLED_SYSTEM },
    handler(source, id) {
      let code = source;
      for (const [from, to] of EDITS[STYLED_SYSTEM.exec(id)?.[1] ?? ''] ?? []) {
        const edited = code.replace(from, () => to);
        if (edited === code) this.error(`${id} no longer has ${String(from)}. Mend leanChakra.ts.`);
        code = edited;
      }
      return { code, map: null };
    },
  },
};
