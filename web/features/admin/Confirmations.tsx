// The proposals that wait for an operator, who can confirm several at once.
import { Flex, Text } from '@chakra-ui/react';
import { CheckCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { ApiError } from '#shared/client/http';
import { MAX_CONFIRMATIONS } from '#shared/markets/results';
import type { MarketView } from '#shared/views';
import { api } from '../../data/api/client.ts';
import { useSite } from '../../data/queries/site.ts';
import { formatDollars } from '../../ui/text/format.ts';
import { plural } from '../../ui/text/plural.ts';
import { ActionButton, TrustButton, type Action } from '../community/index.ts';
import { CreatorRecord, formatDuration, RulesSummary } from '../resolution/index.ts';
import { Tick } from './Tick.tsx';

/** A void needs a look at who is paid, and a ruling that waits needs nothing. */
function confirmableId({ proposal }: MarketView): string | undefined {
  return proposal?.kind === 'void' || proposal?.proposedBy === 'operator'
    ? undefined
    : proposal?.id;
}

async function confirmAll(markets: MarketView[], reason: string): Promise<void> {
  const proposals = markets.map((market) => ({
    marketId: market.id,
    proposalId: confirmableId(market) ?? '',
  }));
  const answers = await api.call('POST /api/operator/confirmations', { proposals, reason });
  const failures = answers.flatMap(({ error }, index) =>
    error ? `“${markets[index]?.title ?? ''}”: ${error.message}` : [],
  );
  if (failures.length === 0) return;
  const confirmed = answers.length - failures.length;
  const message = `Confirmed ${confirmed} of ${answers.length}. ${failures.join(' ')}`;
  // Shown as the refusal that it partly is, so that it does not pass for a success.
  throw new ApiError(
    new Response(null, { status: 409 }),
    JSON.stringify({ code: 'not_proposed', message }),
  );
}

function confirmAction(markets: MarketView[], rulingSeconds: number | undefined): Action {
  const results = plural(markets.length, 'result');
  return {
    label: markets.length > 0 ? `Confirm ${markets.length} selected` : 'Confirm selected',
    title: `Confirm ${results}`,
    subject: markets.map(({ title }) => title).join(' · '),
    effect: rulingSeconds
      ? `Each becomes your ruling, and waits at least ${formatDuration(rulingSeconds)} before it pays. Until then holders can object, and any operator can replace it.`
      : 'Each becomes your ruling. Holders are paid at once, and nobody can undo it.',
    submitLabel: `Confirm ${results}`,
    done: `${results} confirmed`,
    suggestions: ['The evidence meets the rules.'],
    audience: 'Everyone sees it on each market, with your handle.',
    send: (reason) => confirmAll(markets, reason),
  };
}

interface Selection {
  bar: ReactNode;
  tickFor: (market: MarketView) => ReactNode;
}

/** A tick is on a proposal, so it does not pass to the market's next one. */
export function useConfirmations(shown: MarketView[]): Selection {
  const [ticked, setTicked] = useState<(string | undefined)[]>([]);
  const rulingSeconds = useSite().data?.rulingSeconds;
  const confirmable = shown.filter(confirmableId);
  const selected = confirmable
    .filter((market) => ticked.includes(confirmableId(market)))
    .slice(0, MAX_CONFIRMATIONS);
  const isAll = selected.length === Math.min(confirmable.length, MAX_CONFIRMATIONS);
  return {
    bar: confirmable.length > 0 && (
      <Flex align="center" justify="space-between" gap="3" ps="4">
        <Tick
          label="Select all shown"
          checked={isAll}
          onChange={(all) => setTicked(all ? confirmable.map(confirmableId) : [])}
        >
          Select all shown
        </Tick>
        <ActionButton
          action={confirmAction(selected, rulingSeconds)}
          variant="solid"
          colorPalette="brand"
          disabled={selected.length === 0}
        >
          <CheckCheck />
        </ActionButton>
      </Flex>
    ),
    tickFor(market) {
      const id = confirmableId(market);
      return (
        id && (
          <Tick
            label={`Select ${market.title}`}
            checked={selected.includes(market)}
            onChange={(on) =>
              setTicked(on ? [...ticked, id] : ticked.filter((each) => each !== id))
            }
          />
        )
      );
    },
  };
}

/** What an operator weighs besides the evidence. */
export function ProposalContext({ market }: { market: MarketView }): ReactNode {
  const { proposal, creator, endDate } = market;
  if (!proposal) return null;
  const isEarly = Date.parse(proposal.proposedAt) < Date.parse(endDate);
  return (
    <>
      <RulesSummary market={market} />
      {proposal.unacceptedLoss !== null && (
        <Flex wrap="wrap" align="center" justify="space-between" gap="2">
          <div>
            <Text textStyle="proportional">
              {isEarly && 'It was proposed before the end date. '}
              {proposal.kind !== 'void' &&
                `Those who have not accepted it would lose ${formatDollars(proposal.unacceptedLoss)}.`}
            </Text>
            <CreatorRecord handle={creator.handle} />
          </div>
          <TrustButton handle={creator.handle} variant="ghost" />
        </Flex>
      )}
    </>
  );
}
