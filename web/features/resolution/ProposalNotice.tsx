import { Box, Button, Flex, IconButton, Span, Text } from '@chakra-ui/react';
import { Flag, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import type { MarketView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { heldProposalsQuery } from '../../data/queries/portfolio.ts';
import { useUser } from '../../data/session/session.ts';
import { AppLink } from '../../ui/buttons/AppLink.tsx';
import { useNow } from '../../ui/hooks/useNow.ts';
import { PageWidth } from '../../ui/layout/Page.tsx';
import { marketPath } from '../../ui/paths.ts';
import { formatTimeLeft } from '../../ui/text/format.ts';
import { AcceptButton } from './AcceptButton.tsx';
import { challengeOf, openProposal, timeToDispute, verdictOf, type Proposal } from './verdict.ts';

interface Item {
  /** A market's next proposal is news again. */
  key: string;
  market: MarketView;
  proposal: Proposal;
}

function awaitsAcceptance({ status }: MarketView, { proposedBy, kind }: Proposal): boolean {
  return status === 'proposed' && proposedBy === 'creator' && kind !== 'void';
}

function Row({ item: { market, proposal }, now }: { item: Item; now: number }): ReactNode {
  const left = timeToDispute(proposal, now);
  return (
    <Flex
      as="li"
      direction={{ base: 'column', md: 'row' }}
      align={{ md: 'center' }}
      columnGap="3"
      py="0.5"
    >
      <AppLink to={marketPath(market)} variant="underline" display="block" truncate py="0.5">
        {market.title}
      </AppLink>
      <Flex flexShrink="0" gap="1" py={{ md: '0.5' }} color="fg.muted" whiteSpace="nowrap">
        <Span truncate maxW="40" fontWeight="semibold" color="fg">
          {verdictOf(market, proposal).label}
        </Span>{' '}
        {left > 0 && `· ${formatTimeLeft(now + left, now)} to ${challengeOf(proposal)}`}
      </Flex>
      {awaitsAcceptance(market, proposal) && (
        <AcceptButton
          market={market}
          proposal={proposal}
          size="xs"
          variant="outline"
          flexShrink="0"
          alignSelf={{ base: 'start', md: 'auto' }}
          mt={{ base: '1.5', md: '0' }}
        />
      )}
    </Flex>
  );
}

interface NoticeProps {
  items: Item[];
  now: number;
  onDismiss: () => void;
}

function Notice({ items, now, onDismiss }: NoticeProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <Box as="aside" aria-label="Proposed results" bg="warning.subtle" borderBottomWidth="1px">
      <PageWidth display="flex" gap="2.5" py="2.5" textStyle="sm" fontVariantNumeric="normal">
        <Box mt="0.5" color="warning.fg">
          <Flag size={16} />
        </Box>
        <Box flex="1" minW="0">
          <Text fontWeight="semibold" color="warning.fg">
            {items.length === 1
              ? 'A result is proposed in a market you hold'
              : `Results are proposed in ${items.length} markets you hold`}
          </Text>
          <ul>
            {(showsAll ? items : items.slice(0, 1)).map((item) => (
              <Row key={item.key} item={item} now={now} />
            ))}
          </ul>
          {items.length > 1 && (
            <Button size="xs" variant="outline" mt="1" onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? 'Show less' : `Show ${items.length - 1} more`}
            </Button>
          )}
        </Box>
        <IconButton
          aria-label="Dismiss"
          size="sm"
          variant="ghost"
          m="-2"
          ms="0"
          onClick={onDismiss}
        >
          <X />
        </IconButton>
      </PageWidth>
    </Box>
  );
}

/** Tells a holder, on any screen, of the results that can still be accepted or disputed. */
export function ProposalNotice(): ReactNode {
  const { data: markets = [] } = useData(heldProposalsQuery);
  const user = useUser();
  const { pathname } = useLocation();
  const now = useNow();
  const [dismissed, setDismissed] = useState<string[]>([]);

  const items = markets.flatMap((market): Item | never[] => {
    const proposal = openProposal(market);
    if (!user || !proposal) return [];
    if (timeToDispute(proposal, now) <= 0 && !awaitsAcceptance(market, proposal)) return [];
    const key = `${user.id} ${proposal.id}`;
    const isKnown =
      (proposal.operator ?? market.creator.handle) === user.handle ||
      pathname === marketPath(market);
    return isKnown || dismissed.includes(key) ? [] : { key, market, proposal };
  });
  const dismiss = (): void => setDismissed([...dismissed, ...items.map(({ key }) => key)]);
  return (
    <Box aria-live="polite">
      {items.length > 0 && <Notice items={items} now={now} onDismiss={dismiss} />}
    </Box>
  );
}
