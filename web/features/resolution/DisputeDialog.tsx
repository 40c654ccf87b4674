import { noop } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { useDispute } from '../../data/queries/resolution.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { TextField } from '../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { ProposalSummary } from './ProposalSummary.tsx';

export function DisputeDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const { control, handleSubmit, reset } = useForm({ defaultValues: { reason: '' } });
  const request = useDispute(market);
  const noun = market.proposal?.proposedBy === 'operator' ? 'objection' : 'dispute';

  const submit = handleSubmit(({ reason }) => {
    request.mutateAsync(reason).then(() => {
      toast.success({
        title: `Your ${noun} was sent`,
        description: 'An operator will decide the result.',
      });
      reset();
      onClose();
    }, noop);
  });

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title={noun === 'objection' ? 'Object to this ruling' : 'Dispute this result'}
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel={`Send ${noun}`}
    >
      {market.proposal && <ProposalSummary market={market} proposal={market.proposal} />}
      <TextField
        label="Why is it wrong?"
        placeholder="What the rules ask for, and a link to what really happened"
        helper="It is free. Everyone sees your reason, with your handle if you show your positions. Nobody is paid until an operator decides."
        limit={MAX_LENGTH.reason}
        control={control}
        name="reason"
        required="Say why the result is wrong."
      />
    </FormSheet>
  );
}
