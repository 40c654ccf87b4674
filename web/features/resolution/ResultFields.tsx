import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { MarketView } from '#shared/views';
import { useUser } from '../../data/session/session.ts';
import { Problem } from '../../ui/feedback/Problem.tsx';
import { Segmented, type Segment } from '../../ui/forms/Segmented.tsx';
import { PayoutRows, SplitRows, WinnerRows } from './OutcomeRows.tsx';
import { evenSplit, splitAt, type ResultDraft } from './resultDraft.ts';
import type { ResultForm } from './useResultForm.ts';
import { PastPrices } from './voids/PastPrices.tsx';
import { RefundPreview } from './voids/RefundPreview.tsx';
import { voidPayoutsOf } from './voids/rule.ts';

type Kind = ResultDraft['kind'];

const RESULTS: Segment<Kind>[] = [
  { value: 'winner', label: 'Winner' },
  { value: 'split', label: 'Split' },
  { value: 'void', label: 'Void' },
];
const REJECT: Segment<Kind> = { value: 'reject', label: 'Reject' };

const MEANINGS: Record<Kind, string> = {
  winner: 'A share of the winner pays $1, and the others nothing.',
  split: 'For a tie, or stated payouts: the outcomes share the dollar.',
  void: 'For a question with no fair answer: holders are refunded.',
  reject: 'Drops the proposal and its disputes. Nobody is paid yet.',
};

const PRICED_VOID =
  'For a question with no fair answer: each share pays the price that the rules give.';

interface ResultFieldsProps {
  market: MarketView;
  form: ResultForm;
  canReject?: boolean;
}

export function ResultFields({ market, form, canReject }: ResultFieldsProps): ReactNode {
  const { draft, setValue, problems } = form;
  const { kind, cents } = draft;
  const isOperator = useUser()?.role === 'operator';
  const voidPayouts = voidPayoutsOf(market);
  return (
    <Stack gap="2.5">
      <Segmented
        label="Kind of result"
        options={canReject ? [...RESULTS, REJECT] : RESULTS}
        value={kind}
        onChange={(chosen) => setValue('kind', chosen)}
      />
      <Flex align="center" justify="space-between" gap="3">
        <Text textStyle="xs" color="fg.muted" fontVariantNumeric="normal">
          {kind === 'void' && voidPayouts ? PRICED_VOID : MEANINGS[kind]}
        </Text>
        {kind === 'split' && (
          <Button
            size="xs"
            variant="subtle"
            flexShrink="0"
            onClick={() => setValue('cents', evenSplit(market, cents))}
          >
            Split evenly
          </Button>
        )}
      </Flex>
      {kind === 'winner' && (
        <WinnerRows
          market={market}
          winnerId={draft.winnerId}
          onChange={(winnerId) => setValue('winnerId', winnerId)}
          invalid={Boolean(problems.winner)}
        />
      )}
      {kind === 'split' && (
        <SplitRows
          market={market}
          cents={cents}
          onChange={(typed) => setValue('cents', typed)}
          problem={problems.split}
        />
      )}
      {kind === 'split' && isOperator && (
        <PastPrices
          marketId={market.id}
          onFound={(prices) => setValue('cents', splitAt(market, prices))}
        />
      )}
      {kind === 'void' && voidPayouts && <PayoutRows market={market} payouts={voidPayouts} />}
      {kind === 'void' && !voidPayouts && isOperator && <RefundPreview marketId={market.id} />}
      <Problem>{problems.winner ?? problems.split?.message}</Problem>
    </Stack>
  );
}
