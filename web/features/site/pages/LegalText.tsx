import { Box, type SystemStyleObject } from '@chakra-ui/react';
import Markdown from 'markdown-to-jsx/react';
import type { ReactNode } from 'react';

/** HTML in a page is shown as text, and the library drops links that would run a script. */
const OPTIONS = { disableParsingRawHTML: true, forceBlock: true };

const PROSE: SystemStyleObject = {
  textStyle: 'prose',
  color: 'fg.muted',
  overflowWrap: 'anywhere',
  '& :is(h1, h2, h3, h4, strong, th)': { color: 'fg', fontWeight: 'semibold' },
  '& h1': { mt: '4', textStyle: '4xl', fontWeight: 'bold' },
  '& h2': { mt: '10', textStyle: 'xl' },
  '& :is(h3, h4)': { mt: '6' },
  '& :is(p, ul, ol, pre, table, blockquote, hr)': { mt: '4' },
  '& ul': { ps: '5', listStyleType: 'disc' },
  '& ol': { ps: '5', listStyleType: 'decimal' },
  '& li + li': { mt: '2' },
  '& a': { color: 'brand.fg', textDecoration: 'underline', textUnderlineOffset: '0.2em' },
  '& blockquote': { ps: '4', borderStartWidth: '3px' },
  '& pre': { whiteSpace: 'pre-wrap' },
  '& :is(th, td)': { p: '2', borderBottomWidth: '1px', textAlign: 'start' },
};

export function LegalText({ markdown }: { markdown: string }): ReactNode {
  return (
    <Box css={PROSE}>
      <Markdown options={OPTIONS}>{markdown}</Markdown>
    </Box>
  );
}
