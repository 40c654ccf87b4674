import type { SystemConfig } from '@chakra-ui/react';
import { focusRing } from './recipes/parts.ts';
import { keyframes } from './tokens.ts';

/** The rules for the page as a whole. */
export const pageConfig: SystemConfig = {
  preflight: true,
  theme: { keyframes },
  globalCss: {
    '*, *::before, *::after': {
      _motionReduce: {
        // Not zero, because a closing dialog waits for its animation to end.
        animationDuration: '1ms !important',
        animationIterationCount: '1 !important',
        transition: 'none !important',
      },
    },
    html: {
      '--global-font-body': 'fonts.body',
      '--global-font-mono': 'fonts.mono',
      '--global-color-border': 'colors.border',
      color: 'fg',
      colorPalette: 'brand',
      scrollPaddingTop: '20',
    },
    body: { fontVariantNumeric: 'tabular-nums', overflowWrap: 'break-word' },
    ':focus-visible': focusRing,
    '::placeholder': { color: 'fg.subtle' },
    '::selection': { bg: 'brand.solid', color: 'brand.contrast' },
    'a, button, label': { touchAction: 'manipulation' },
    '.lucide': { flexShrink: 0 },
  },
};
