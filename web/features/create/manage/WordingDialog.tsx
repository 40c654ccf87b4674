import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { useAmendMarket } from '../../../data/queries/creation.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../../ui/overlays/FormSheet.tsx';
import { IF_EMPTY, oneLine } from '../readDraft.ts';

export function WordingDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const { title, rules, description } = market;
  const { control, handleSubmit, reset } = useForm({
    mode: 'onChange',
    values: { title, rules, description },
    resetOptions: { keepDirtyValues: true },
  });
  const request = useAmendMarket(market.id);

  const submit = handleSubmit((typed) => {
    const wording = { ...typed, title: oneLine(typed.title) };
    request.mutate(wording, {
      onSuccess() {
        toast.success({ title: 'Wording saved' });
        reset(wording, { keepDirtyValues: false });
        onClose();
      },
    });
  });

  const field = (
    name: 'title' | 'rules' | 'description',
    label: string,
    required?: string,
  ): ReactNode => (
    <TextField
      {...{ control, name, label, required }}
      limit={MAX_LENGTH[name]}
      minH={name === 'title' ? '10' : '20'}
    />
  );

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Edit the wording"
      market={market}
      onSubmit={submit}
      request={request}
      submitLabel="Save wording"
    >
      {field('title', 'Question', IF_EMPTY.title)}
      {field('rules', 'Rules and source', IF_EMPTY.rules)}
      {field('description', 'Background (optional)')}
    </FormSheet>
  );
}
