import { noop } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { useDispute } from '../../data/queries/resolution.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { toast } from '../../ui/feedback/toast.ts';
import { TextField } from '../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { ProposalSummary } from './ProposalSummary.tsx';

export function DisputeDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const { control, handleSubmit, reset } = useForm({ defaultValues: { reason: '' } });
  const request = useDispute(market.id);

  const submit = handleSubmit(({ reason }) => {
    request.mutateAsync(reason).then(() => {
      toast.success({ title: 'Dispute sent', description: 'An operator will decide the result.' });
      reset();
      onClose();
    }, noop);
  });

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Dispute this result"
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel="Send dispute"
      beforeSubmit={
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
        control={control}
        name="reason"
        required="Say why the result is wrong."
      />
    </FormSheet>
  );
}
