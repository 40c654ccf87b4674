// Styles that several recipes share.
import type { SystemStyleObject } from '@chakra-ui/react';

export const focusRing = {
  outline: '2px solid',
  outlineColor: 'border.focus',
  outlineOffset: '2px',
} satisfies SystemStyleObject;

export const disabled = { opacity: 0.45, cursor: 'not-allowed' } satisfies SystemStyleObject;

export const colorTransition = {
  transitionProperty: 'background-color, border-color, color',
  transitionDuration: 'fast',
} satisfies SystemStyleObject;

/** Big enough for a thumb on a phone, and the given size on a wider screen. */
export const touchOr = (size: string): Record<string, string> => ({ base: 'touch', md: size });
