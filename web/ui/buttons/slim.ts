import type { ButtonProps } from '@chakra-ui/react';

/** For buttons in a dense row on a phone: drawn 36 px tall, and still 44 px to a thumb. */
export const SLIM = {
  mdDown: { h: '9', _after: { content: '""', position: 'absolute', insetX: '0', insetY: '-5px' } },
} satisfies ButtonProps;
