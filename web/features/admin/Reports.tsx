import { Badge, Flex, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { CASE_STATUSES, type CaseStatus } from '#shared/controls';
import type { ReportCaseView } from '#shared/views';
import { usePagedData } from '../../data/cache/useData.ts';
import { reportCasesQuery } from '../../data/queries/operator.ts';
import { Segmented } from '../../ui/forms/Segmented.tsx';
import { Picture } from '../../ui/graphics/Picture.tsx';
import { useChoice } from '../../ui/hooks/useChoice.ts';
import { plural } from '../../ui/text/plural.ts';
import { UserText } from '../../ui/text/UserText.tsx';
import { ActionButton, hideAction } from '../community/index.ts';
import { dismissAction } from './actions.ts';
import { Ago, Card, Cards, Details, Empty, MarketLink, Statements } from './cards.tsx';

const LISTS: Record<CaseStatus, { label: string; since: string; empty: string }> = {
  open: { label: 'Open', since: 'Reported', empty: 'No open reports' },
  hidden: { label: 'Hidden', since: 'Hidden', empty: 'Nothing is hidden' },
  closed: { label: 'Closed', since: 'Closed', empty: 'No closed reports' },
};
const OPTIONS = CASE_STATUSES.map((value) => ({ value, label: LISTS[value].label }));

function CaseCard({ found }: { found: ReportCaseView }): ReactNode {
  const { status, market, commentId, content, reports, reportCount } = found;
  const text = content?.text ?? 'This comment has been deleted.';
  const subject = commentId
    ? { marketId: market.id, commentId, text }
    : { marketId: market.id, text: market.title };
  const head = (
    <>
      <MarketLink market={market} />
      <Details>
        <Badge size="sm" colorPalette={commentId ? 'gray' : 'brand'}>
          {commentId ? 'Comment' : 'Market'}
        </Badge>
        {content && <span>By @{content.author}</span>}
        <span>{plural(reportCount, 'report')}</span>
        <span>
          {LISTS[status].since} <Ago time={found.since} />
        </span>
      </Details>
    </>
  );
  const actions = (
    <>
      {status === 'open' && <ActionButton action={dismissAction(subject)} />}
      {content && (
        <ActionButton
          action={hideAction(subject, status === 'hidden')}
          {...(status === 'open' && { variant: 'subtle', colorPalette: 'no' })}
        />
      )}
    </>
  );
  return (
    <Card head={head} actions={actions}>
      {text && (
        <UserText
          p="3"
          borderRadius="control"
          bg="bg.subtle"
          fontSize="sm"
          color={content ? 'fg' : 'fg.muted'}
        >
          {text}
        </UserText>
      )}
      {found.imageUrls.length > 0 && (
        <Flex wrap="wrap" align="center" gap="2">
          {found.imageUrls.map((url) => (
            <Picture key={url} url={url} size="4rem" />
          ))}
          <Span textStyle="xs" color="fg.muted">
            To remove one, choose Pictures on the market’s page.
          </Span>
        </Flex>
      )}
      <Statements
        label="Reports"
        statements={reports.map((report) => ({ by: report.reporter, ...report }))}
        total={reportCount}
      />
    </Card>
  );
}

export function Reports(): ReactNode {
  const [status = 'open', choose] = useChoice('status', CASE_STATUSES);
  return (
    <Stack gap="3">
      <Segmented
        label="Status"
        options={OPTIONS}
        value={status}
        onChange={choose}
        alignSelf={{ sm: 'start' }}
      />
      <Cards
        list={usePagedData(reportCasesQuery, { status })}
        what="the reports"
        empty={<Empty title={LISTS[status].empty} />}
      >
        {(found) => <CaseCard key={found.id} found={found} />}
      </Cards>
    </Stack>
  );
}
