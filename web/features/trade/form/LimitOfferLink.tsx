import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { formatTickCents } from '../../../ui/text/format.ts';
import { linkTo } from '../order/draft.ts';
import { limitOfferFor } from '../order/limitOffer.ts';
import type { Order } from '../order/useOrder.ts';

interface LimitOfferLinkProps {
  order: Order;
  feeRate: string;
  onLeave: () => void;
}

/** For a dialog that takes only market orders: leads to the ticket, with a limit order filled in. */
export function LimitOfferLink({ order, feeRate, onLeave }: LimitOfferLinkProps): ReactNode {
  const { subject, draft, quoted, step } = order;
  if (!quoted || step) return null;
  const { price, change } = limitOfferFor(draft, quoted, feeRate);
  return (
    <Button asChild size="xs" variant="outline" colorPalette="warning">
      <Link to={linkTo(subject.market.id, { ...draft, ...change })} onClick={onLeave}>
        Use a limit order at {formatTickCents(price)}
      </Link>
    </Button>
  );
}
