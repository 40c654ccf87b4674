import { Box, Flex, Heading, Stack, Text } from '@chakra-ui/react';
import { CircleCheck, Hourglass, Scale, Undo2, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { formatDateTime } from '../../ui/format.ts';
import { outcomeLabel } from '../../ui/outcomes.ts';
import { Panel } from '../../ui/Panel.tsx';
import { UserText } from '../../ui/UserText.tsx';
import { Payouts } from './Payouts.tsx';

interface Verdict {
  Icon: LucideIcon;
  title: string;
  text: string;
}

function verdictOf({ status, resolution, outcomes }: MarketView): Verdict {
  const winner = outcomes.find(({ payout }) => payout === '1');
  if (resolution?.kind === 'void') {
    return { Icon: Undo2, title: 'Market voided', text: 'Each share paid its opening price.' };
  }
  if (winner) {
    const title = `Resolved: ${outcomeLabel(winner, 'yes', outcomes.length)}`;
    return { Icon: CircleCheck, title, text: 'Each winning share paid $1.00.' };
  }
  if (resolution) {
    return { Icon: Scale, title: 'Resolved as a split', text: 'These outcomes shared the $1.00.' };
  }
  if (status === 'resolved')
    return { Icon: CircleCheck, title: 'Resolved', text: 'Loading the result…' };
  const text = 'This market awaits its result. Winning shares are then paid into your cash.';
  return { Icon: Hourglass, title: 'Trading has ended', text };
}

/** Takes the ticket's place once trading has ended. */
export function Result({ market }: { market: MarketView }): ReactNode {
  const { Icon, title, text } = verdictOf(market);
  const { resolution } = market;
  return (
    <Panel as="section" aria-label="Result" borderColor="brand.border">
      <Stack gap="4">
        <Flex gap="3" align="start">
          <Box p="2.5" borderRadius="full" bg="brand.subtle" color="brand.fg">
            <Icon size={24} />
          </Box>
          <Box minW="0">
            <Heading size="lg">{title}</Heading>
            <Text textStyle="sm" color="fg.muted">
              {text}
            </Text>
          </Box>
        </Flex>
        {resolution && resolution.kind !== 'winner' && <Payouts market={market} field="payout" />}
        {resolution && (
          <Box pt="3" borderTopWidth="1px">
            <Text textStyle="label" mb="1">
              Evidence · {formatDateTime(resolution.resolvedAt)}
            </Text>
            <UserText fontSize="sm">{resolution.evidence}</UserText>
          </Box>
        )}
      </Stack>
    </Panel>
  );
}
