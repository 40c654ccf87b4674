import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { useClarifyMarket } from '../../../data/queries/creation.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../../ui/overlays/FormSheet.tsx';

export function ClarifyDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const { control, handleSubmit, reset } = useForm({ defaultValues: { text: '' } });
  const request = useClarifyMarket(market.id);

  const submit = handleSubmit(({ text }) => {
    request.mutate(text, {
      onSuccess() {
        toast.success({ title: 'Clarification added', description: 'It shows under Rules.' });
        reset();
        onClose();
      },
    });
  });

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Add a clarification"
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel="Publish clarification"
    >
      <TextField
        label="Clarification"
        placeholder="How the rules apply to a case that they left open"
        helper="Everyone sees it under Rules, with today's date. It cannot be edited or removed."
        limit={MAX_LENGTH.clarification}
        control={control}
        name="text"
        required="Write the clarification."
        minH="28"
      />
    </FormSheet>
  );
}
