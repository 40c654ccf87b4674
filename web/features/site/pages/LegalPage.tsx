import { Flex, Skeleton, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { LEGAL_TITLES, type LegalPageName } from '#shared/venue/legal-pages';
import { useData } from '../../../data/cache/useData.ts';
import { legalPageQuery } from '../../../data/queries/site.ts';
import { LoadFailed } from '../../../ui/feedback/LoadFailed.tsx';
import { Page } from '../../../ui/layout/Page.tsx';
import { LegalText } from './LegalText.tsx';

/** The terms, privacy and risk pages, which the host can replace with Markdown of their own. */
export function LegalPage({ name }: { name: LegalPageName }): ReactNode {
  const { data, error, refetch } = useData(legalPageQuery, { name });
  return (
    <Page title={LEGAL_TITLES[name]} maxW="3xl">
      {data && <LegalText markdown={data.markdown} />}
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
