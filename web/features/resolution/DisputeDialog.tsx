import { noop } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useDispute } from '../../data/resolution.ts';
import { FormSheet, type MarketDialogProps } from '../../ui/FormSheet.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { TextField } from '../../ui/TextField.tsx';
import { textProblem } from '../../ui/textLength.ts';
import { toast } from '../../ui/toast.ts';
import { ProposalSummary } from './ProposalSummary.tsx';

export function DisputeDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const [reason, setReason] = useState('');
  const [problem, setProblem] = useState<string>();
  const request = useDispute(market.id);

  function submit(): void {
    const found = textProblem(reason, MAX_LENGTH.reason, 'Say why the result is wrong.');
    setProblem(found);
    if (found) return;
    request.mutateAsync(reason).then(() => {
      toast.success({ title: 'Dispute sent', description: 'An operator will decide the result.' });
      setReason('');
      onClose();
    }, noop);
  }

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Dispute this result"
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel="Send dispute"
      lastWord={
        <Notice status="warning" role="note" title="A failed dispute costs a week">
          If the operator rules as proposed, you cannot dispute in any market for 7 days.
        </Notice>
      }
    >
      {market.proposal && <ProposalSummary market={market} proposal={market.proposal} />}
      <TextField
        label="Why is it wrong?"
        placeholder="What the rules ask for, and a link to what really happened"
        helper="Disputing is free. Everyone sees your reason and handle, and nobody is paid until an operator decides."
        limit={MAX_LENGTH.reason}
        value={reason}
        onChange={(text) => {
          setReason(text);
          setProblem(undefined);
        }}
        error={problem}
      />
    </FormSheet>
  );
}
