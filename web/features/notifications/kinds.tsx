import { Flex } from '@chakra-ui/react';
import {
  ArrowDownToLine,
  ArrowLeftRight,
  ArrowUpFromLine,
  BellRing,
  Coins,
  Flag,
  LockKeyhole,
  MessageCircle,
  Newspaper,
  PencilLine,
  ShieldCheck,
  Siren,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { NoticeKind } from '#shared/accounts/notices';
import { venueName } from '../../venue/look.ts';

interface Look {
  name: string;
  /** When one is sent. */
  when: string;
  Icon: LucideIcon;
  palette: 'brand' | 'yes' | 'no' | 'warning' | 'gray';
}

export const KINDS: Record<NoticeKind, Look> = {
  fill: {
    name: 'Orders',
    when: 'A limit order that was waiting fills, or is cancelled',
    Icon: ArrowLeftRight,
    palette: 'brand',
  },
  stop: {
    name: 'Stops',
    when: 'A stop-loss or take-profit fires, or is cancelled',
    Icon: ShieldCheck,
    palette: 'brand',
  },
  price_alert: {
    name: 'Price alerts',
    when: 'A price that you chose is reached',
    Icon: BellRing,
    palette: 'brand',
  },
  market: {
    name: 'Market news',
    when: 'A market changes, or yours needs a result',
    Icon: PencilLine,
    palette: 'warning',
  },
  proposal: {
    name: 'Proposed results',
    when: 'A result is proposed, ruled, disputed or rejected',
    Icon: Flag,
    palette: 'warning',
  },
  payout: {
    name: 'Payouts',
    when: 'A market you hold is resolved and paid',
    Icon: Coins,
    palette: 'yes',
  },
  deposit: {
    name: 'Deposits',
    when: 'Money arrives in your cash',
    Icon: ArrowDownToLine,
    palette: 'gray',
  },
  withdrawal: {
    name: 'Withdrawals',
    when: 'One is sent, or comes back',
    Icon: ArrowUpFromLine,
    palette: 'gray',
  },
  reply: {
    name: 'Replies',
    when: 'Someone replies to your comment',
    Icon: MessageCircle,
    palette: 'brand',
  },
  digest: {
    name: 'Digest',
    when: 'What changed, each day or week',
    Icon: Newspaper,
    palette: 'gray',
  },
  security: {
    name: 'Security',
    when: 'Changes to your account. Always on',
    Icon: LockKeyhole,
    palette: 'no',
  },
  operator: {
    name: 'Operator',
    when: `${venueName()} needs an operator. Always on`,
    Icon: Siren,
    palette: 'no',
  },
};

export function KindIcon({ kind }: { kind: NoticeKind }): ReactNode {
  const { Icon, palette } = KINDS[kind];
  return (
    <Flex
      as="span"
      align="center"
      justify="center"
      flexShrink="0"
      boxSize="9"
      borderRadius="full"
      colorPalette={palette}
      bg="colorPalette.subtle"
      color="colorPalette.fg"
    >
      <Icon size={18} />
    </Flex>
  );
}
