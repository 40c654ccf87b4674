import { Badge, Box, Button, Flex, Span, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { isGame } from '#shared/markets/sports';
import type { OutcomeView } from '#shared/views';
import { useIsOnBreak, useIsTrading } from '../../data/queries/pause.ts';
import { Picture } from '../../ui/graphics/Picture.tsx';
import { Panel } from '../../ui/layout/Panel.tsx';
import { formatCents, formatPercent } from '../../ui/text/format.ts';
import { choicesFor, isSameContract, type Ticket } from '../trade/index.ts';
import { OutcomeCrest } from './OutcomeCrest.tsx';
import { formatPayout } from './payout.ts';
import { useSteadyOrder } from './useSteadyOrder.ts';

const FIRST_ROWS = 8;

function OutcomeRow({ ticket, outcome }: { ticket: Ticket; outcome: OutcomeView }): ReactNode {
  const { market, draft } = ticket;
  const isTrading = useIsTrading(market);
  const isOnBreak = useIsOnBreak();
  const hasPictures = market.outcomes.some(({ imageUrl }) => imageUrl);
  return (
    <Flex as="li" wrap="wrap" align="center" columnGap="4" rowGap="2" py="3" borderTopWidth="1px">
      {hasPictures ? (
        <Picture url={outcome.imageUrl} size="2.25rem" />
      ) : (
        isGame(market) && <OutcomeCrest marketId={market.id} outcomeId={outcome.id} />
      )}
      <Box flex="999 1 12rem" minW="0">
        <Flex align="baseline" justify="space-between" gap="3">
          <Text fontWeight="medium" textStyle="proportional" overflowWrap="anywhere">
            {outcome.name}
          </Text>
          <Span textStyle="lg" fontWeight="semibold" flexShrink="0">
            {formatPercent(outcome.probability)}
          </Span>
        </Flex>
        <Box h="1" mt="1" borderRadius="full" bg="bg.muted" overflow="hidden">
          <Box h="full" bg="chart.1" style={{ width: `${100 * Number(outcome.probability)}%` }} />
        </Box>
      </Box>
      {outcome.payout !== undefined && (
        <Badge size="lg" colorPalette={outcome.payout === '1' ? 'yes' : 'gray'}>
          Paid {formatPayout(outcome.payout)}
        </Badge>
      )}
      {isTrading && (
        <Flex flex="1 0 13rem" gap="2">
          {choicesFor(market, outcome.id).map((choice) => (
            <Button
              key={choice.tone}
              size="sm"
              flex="1"
              variant={isSameContract(choice, draft) ? 'surface' : 'subtle'}
              colorPalette={choice.tone}
              disabled={isOnBreak}
              aria-label={`${choice.label} ${formatCents(choice.price)}: ${outcome.name}`}
              onClick={() =>
                ticket.open({ outcomeId: outcome.id, position: choice.position, side: 'buy' })
              }
            >
              {choice.label} {formatCents(choice.price)}
            </Button>
          ))}
        </Flex>
      )}
    </Flex>
  );
}

export function OutcomeList({ ticket }: { ticket: Ticket }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const outcomes = useSteadyOrder(ticket.market.outcomes).sort(
    (a, b) => Number(b.payout ?? 0) - Number(a.payout ?? 0),
  );
  return (
    <Panel as="section" aria-label="Outcomes" title="Outcomes" pb="1">
      <ul>
        {(showsAll ? outcomes : outcomes.slice(0, FIRST_ROWS)).map((outcome) => (
          <OutcomeRow key={outcome.id} ticket={ticket} outcome={outcome} />
        ))}
      </ul>
      {outcomes.length > FIRST_ROWS && (
        <Button variant="ghost" size="sm" w="full" mb="2" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${outcomes.length} outcomes`}
        </Button>
      )}
    </Panel>
  );
}
