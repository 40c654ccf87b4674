import { Box, Flex, Skeleton, Span, type SystemStyleObject } from '@chakra-ui/react';
import Markdown from 'markdown-to-jsx/react';
import type { ReactNode } from 'react';
import { useData } from '../../../data/cache/useData.ts';
import { legalPageQuery } from '../../../data/queries/site.ts';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { Page } from '../../../ui/layout/Page.tsx';

const TITLES = { terms: 'Terms', privacy: 'Privacy', risk: 'Risks' };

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

/** The terms, privacy and risk pages, which the host can replace with Markdown of their own. */
export function LegalPage({ name }: { name: keyof typeof TITLES }): ReactNode {
  const { data, error, refetch } = useData(legalPageQuery, { name });
  return (
    <Page title={TITLES[name]} maxW="3xl">
      {data && (
        <Box css={PROSE}>
          <Markdown options={OPTIONS}>{data.markdown}</Markdown>
        </Box>
      )}
      {!data && error && (
        <LoadFailed titleAs="h1" title="Unable to load this page" error={error} onRetry={refetch} />
      )}
      {!data && !error && (
        <Flex role="status" direction="column" gap="6" mt="4">
          <Span srOnly>Loading</Span>
          <Skeleton w="40" h="10" />
          <Skeleton h="24" />
          <Skeleton h="48" />
        </Flex>
      )}
    </Page>
  );
}
