// How a trader's own limits show where money moves. The server enforces them regardless.
import type { ReactNode } from 'react';
import { fromDecimal, max, type Micros } from '#shared/money';
import type { OwnLimitsView } from '#shared/views';
import { useData } from '../../data/cache/useData.ts';
import { ownLimitsQuery } from '../../data/queries/ownLimits.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { formatBalance, formatDateTime } from '../../ui/text/format.ts';

export interface Restriction {
  title: string;
  description: string;
}

export function bettableCash(cash: string, limits: OwnLimitsView | undefined): Micros {
  return max(0n, fromDecimal(cash) - fromDecimal(limits?.withdrawOnly ?? '0'));
}

/** What stands against betting, or depositing to bet, when the wallet would send this much. */
export function restrictionOn(
  deposit: Micros,
  limits: OwnLimitsView | undefined,
): Restriction | null {
  const { excludedUntil, depositRoom } = limits ?? {};
  if (excludedUntil) {
    const description = `You excluded yourself until ${formatDateTime(excludedUntil)}. You can still sell and withdraw.`;
    return { title: 'You are on a break', description };
  }
  if (!depositRoom || deposit <= fromDecimal(depositRoom)) return null;
  const description = `The limit that you set leaves room for ${formatBalance(depositRoom)} more for now.`;
  return { title: 'Above your deposit limit', description };
}

export function RestrictionNotice({ title, description }: Restriction): ReactNode {
  return (
    <Notice status="warning" title={title}>
      {description}
    </Notice>
  );
}

export function WithdrawOnlyNotice(): ReactNode {
  const amount = useData(ownLimitsQuery).data?.withdrawOnly;
  if (!amount || fromDecimal(amount) === 0n) return null;
  return (
    <Notice status="info" title={`${formatBalance(amount)} of your cash can only be withdrawn`}>
      It arrived above your deposit limit.
    </Notice>
  );
}
