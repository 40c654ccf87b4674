import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useOpenDialog } from '../../data/dialogs.ts';
import { Sheet } from '../../ui/Sheet.tsx';
import { TicketForm } from './TicketForm.tsx';
import type { Ticket } from './useTicket.ts';

/** The ticket's form: in the page, or in a sheet of its own. */
export default function PlacedTicket(props: { ticket: Ticket; inSheet?: boolean }): ReactNode {
  const { ticket, inSheet } = props;
  // The sheet steps aside for a login or a deposit, and comes back as it was.
  const isCovered = useOpenDialog() !== null;
  if (!inSheet) return <TicketForm ticket={ticket} />;
  return (
    <Sheet
      open={ticket.isOpen && !isCovered}
      onClose={ticket.close}
      title="Trade"
      description={<Span lineClamp={1}>{ticket.market.title}</Span>}
    >
      <TicketForm ticket={ticket} inSheet />
    </Sheet>
  );
}
