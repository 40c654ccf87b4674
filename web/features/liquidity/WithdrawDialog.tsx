import { Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { fromDecimal, valueAt } from '#shared/money';
import type { PoolView } from '#shared/views';
import { useWithdrawLiquidity } from '../../data/queries/liquidity.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { Segmented } from '../../ui/forms/Segmented.tsx';
import { Fact, Facts } from '../../ui/layout/Facts.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { formatDollars } from '../../ui/text/format.ts';
import { useLeavingTime } from './notice.ts';

const PARTS = [
  { value: '0.25', label: '25%' },
  { value: '0.5', label: '50%' },
  { value: '0.75', label: '75%' },
  { value: '1', label: 'All' },
];

export function WithdrawDialog(props: MarketDialogProps & { provision: PoolView }): ReactNode {
  const { market, provision, open, onClose } = props;
  const [fraction, setFraction] = useState('1');
  const request = useWithdrawLiquidity(market.id);
  const leavingTime = useLeavingTime();
  const partOf = (amount: string): bigint => valueAt(fromDecimal(amount), fromDecimal(fraction));
  const cash = partOf(provision.worstValue);

  function submit(): void {
    request.mutate(fraction, {
      onSuccess({ leavingFraction }) {
        toast.success({ title: leavingFraction ? 'Notice given' : 'Liquidity withdrawn' });
        onClose();
      },
    });
  }

  return (
    <FormSheet
      {...{ open, onClose, market, request }}
      title="Withdraw liquidity"
      onSubmit={submit}
      submitLabel="Withdraw liquidity"
    >
      <Segmented label="How much" options={PARTS} value={fraction} onChange={setFraction} />
      <Facts textStyle="sm">
        <Fact label="As cash">{formatDollars(cash)}</Fact>
        <Fact label="As shares, worth">{formatDollars(partOf(provision.value) - cash)}</Fact>
      </Facts>
      <Text fontSize="xs" textStyle="prose" color="fg.muted">
        It leaves {market.status === 'active' ? leavingTime : 'at once'}, with any fees that it is
        owed. These figures are at today&apos;s prices, and follow every trade until then.
        {provision.leavesAt && ' This replaces your earlier notice.'}
      </Text>
    </FormSheet>
  );
}
