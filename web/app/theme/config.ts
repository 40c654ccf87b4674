import { defaultBaseConfig, type SystemConfig } from '@chakra-ui/react';
import { button, link, segmentGroup, tabs } from './recipes/actions.ts';
import { alert, badge, heading, separator, skeleton, spinner, table } from './recipes/display.ts';
import { field, input, nativeSelect, slider, textarea } from './recipes/forms.ts';
import { dialog, drawer, menu, popover, toast } from './recipes/overlays.ts';
import { semanticTokens, textStyles, tokens } from './tokens.ts';

/**
 * Chakra's own theme is left out for its weight. A component with no recipe here is unstyled: to
 * add one, write it in recipes/ and list it under the name that Chakra gives it.
 */
export const config: SystemConfig = {
  ...defaultBaseConfig,
  cssVarsPrefix: 'chakra',
  cssVarsRoot: ':where(html)',
  theme: {
    breakpoints: { sm: '480px', md: '768px', lg: '1024px', xl: '1280px' },
    tokens,
    semanticTokens,
    textStyles,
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
};
