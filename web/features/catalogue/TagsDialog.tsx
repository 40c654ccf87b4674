import { Input } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_TAGS, splitTags, typedTagsProblem } from '#shared/markets/tags';
import { api } from '../../data/api/client.ts';
import { storeMarket } from '../../data/queries/markets.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { FormField } from '../../ui/forms/FormField.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { ReasonField } from './ReasonField.tsx';

export function TagsDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const values = { tags: market.tags.join(', '), reason: '' };
  const { control, register, handleSubmit, formState } = useForm({ values });
  const request = useMutation({
    mutationFn: ({ tags, reason }: typeof values) =>
      api.call('PUT /api/operator/markets/:marketId/tags', {
        marketId: market.id,
        tags: splitTags(tags),
        reason,
      }),
    onSuccess(tagged) {
      storeMarket(tagged);
      toast.success({ title: 'Tags saved' });
      onClose();
    },
  });
  return (
    <FormSheet
      {...{ open, onClose, market, request }}
      title="Tag this market"
      submitLabel="Save tags"
      onSubmit={handleSubmit((typed) => request.mutate(typed))}
    >
      <FormField
        label="Tags"
        helper={`Up to ${MAX_TAGS}, with commas between them.`}
        error={formState.errors.tags?.message}
      >
        <Input
          autoComplete="off"
          autoCapitalize="off"
          {...register('tags', { validate: typedTagsProblem })}
        />
      </FormField>
      <ReasonField control={control} />
    </FormSheet>
  );
}
