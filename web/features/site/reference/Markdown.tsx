import { Box, type BoxProps, type SystemStyleObject } from '@chakra-ui/react';
import MarkdownToJsx from 'markdown-to-jsx/react';
import type { ReactNode } from 'react';

const OPTIONS = { disableParsingRawHTML: true };

const STYLES: SystemStyleObject = {
  '& strong': { color: 'fg', fontWeight: 'semibold' },
  '& li + li': { mt: '2' },
  '& code': {
    px: '1',
    bg: 'bg.muted',
    color: 'fg',
    borderRadius: 'sm',
    fontFamily: 'mono',
    fontSize: '0.9em',
  },
};

/** A description from the document, which is Markdown. */
export function Markdown({ children, ...rest }: BoxProps & { children: string }): ReactNode {
  return (
    <Box
      fontSize="sm"
      textStyle="proportional"
      color="fg.muted"
      overflowWrap="anywhere"
      css={STYLES}
      {...rest}
    >
      <MarkdownToJsx options={OPTIONS}>{children}</MarkdownToJsx>
    </Box>
  );
}
