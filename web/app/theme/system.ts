import { createSystem, defaultBaseConfig, type SystemConfig } from '@chakra-ui/react';
import { button, link, segmentGroup, tabs } from './recipes/actions.ts';
import { alert, badge, heading, separator, skeleton, spinner, table } from './recipes/display.ts';
import { field, input, nativeSelect, slider, textarea } from './recipes/forms.ts';
import { dialog, drawer, menu, popover, toast } from './recipes/overlays.ts';
import { focusRing } from './recipes/parts.ts';
import { keyframes, semanticTokens, textStyles, tokens } from './tokens.ts';

const globalCss: SystemConfig['globalCss'] = {
  '*': {
    '--global-font-body': 'fonts.body',
    '--global-font-mono': 'fonts.mono',
    '--global-color-border': 'colors.border',
  },
  '*, *::before, *::after': {
    _motionReduce: {
      // Not zero, because a closing dialog waits for its animation to end.
      animationDuration: '1ms !important',
      animationIterationCount: '1 !important',
      transition: 'none !important',
    },
  },
  html: { color: 'fg', colorPalette: 'brand', scrollPaddingTop: '20' },
  body: { fontVariantNumeric: 'tabular-nums', overflowWrap: 'break-word' },
  ':focus-visible': focusRing,
  '::placeholder': { color: 'fg.subtle' },
  '::selection': { bg: 'brand.solid', color: 'brand.contrast' },
  'a, button, label': { touchAction: 'manipulation' },
  '.lucide': { flexShrink: 0 },
};

/**
 * Chakra's own theme is left out for its weight. A component with no recipe here is unstyled: to
 * add one, write it in recipes/ and list it under the name that Chakra gives it.
 */
export const system = createSystem(defaultBaseConfig, {
  preflight: true,
  cssVarsPrefix: 'chakra',
  cssVarsRoot: ':where(html)',
  globalCss,
  theme: {
    breakpoints: { sm: '480px', md: '768px', lg: '1024px', xl: '1280px' },
    tokens,
    semanticTokens,
    textStyles,
    keyframes,
    recipes: { badge, button, heading, input, link, separator, skeleton, spinner, textarea },
    slotRecipes: {
      alert,
      dialog,
      drawer,
      field,
      menu,
      nativeSelect,
      popover,
      segmentGroup,
      slider,
      table,
      tabs,
      toast,
    },
  },
});
