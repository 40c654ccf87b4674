import { Grid, Input, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { serverNow } from '#shared/client/server-clock';
import { MAX_LENGTH } from '#shared/limits';
import type { MarketView } from '#shared/views';
import { useCategories } from '../../../data/queries/categories.ts';
import { useAmendMarket, type Amendment } from '../../../data/queries/creation.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../../ui/overlays/FormSheet.tsx';
import { useLateFailure } from '../../../ui/overlays/useLateFailure.ts';
import { localDateTime } from '../endDate.ts';
import { IF_EMPTY } from '../readDraft.ts';

const TITLE = 'Amend this market';
const TEXT_FIELDS = ['title', 'rules', 'description', 'category'] as const;

type Values = Record<(typeof TEXT_FIELDS)[number] | 'end' | 'reason', string>;

function valuesOf({ title, rules, description, category, endDate }: MarketView): Values {
  const end = localDateTime(new Date(endDate));
  return { title, rules, description, category: category.slug, end, reason: '' };
}

/** Leaves out what was not touched: the form's end date has lost its seconds. */
function changesIn(typed: Values, before: Values): Amendment {
  const changed = TEXT_FIELDS.filter((name) => typed[name].trim() !== before[name]);
  return {
    ...Object.fromEntries(changed.map((name) => [name, typed[name]])),
    ...(typed.end !== before.end && { endDate: new Date(typed.end).toISOString() }),
  };
}

export function AmendDialog({ market, open, onClose }: MarketDialogProps): ReactNode {
  const values = valuesOf(market);
  const categories = useCategories().map(({ slug, name }) => ({ value: slug, label: name }));
  const { control, handleSubmit, reset, setError } = useForm({
    values,
    resetOptions: { keepDirtyValues: true },
  });
  const {
    field: { value: category, onChange: setCategory },
  } = useController({ control, name: 'category' });
  const {
    field: { value: end, onChange: setEnd },
    fieldState: endState,
  } = useController({
    control,
    name: 'end',
    rules: {
      validate: (typed) =>
        typed === values.end || Date.parse(typed) > serverNow() || 'Choose a time in the future.',
    },
  });
  const request = useAmendMarket(market.id);
  const onFailure = useLateFailure(TITLE);

  const submit = handleSubmit((typed) => {
    const changes = changesIn(typed, values);
    if (Object.keys(changes).length === 0) {
      setError('title', { message: 'Nothing is changed yet.' });
      return;
    }
    // By the promise, because a refresh may take this dialog's row off the screen.
    request.mutateAsync({ ...changes, reason: typed.reason }).then((amended) => {
      toast.success({ title: 'Market amended' });
      reset(valuesOf(amended), { keepDirtyValues: false });
      onClose();
    }, onFailure);
  });

  return (
    <FormSheet
      {...{ open, onClose, market, request }}
      title={TITLE}
      onSubmit={submit}
      submitLabel="Publish amendment"
      beforeSubmit={
        <Text textStyle="xs" color="fg.muted">
          Holders are told. Anything but a new category also cancels open orders and stops.
        </Text>
      }
    >
      <TextField
        control={control}
        name="title"
        label="Question"
        required={IF_EMPTY.title}
        limit={MAX_LENGTH.title}
        singleLine
        minH="10"
      />
      <TextField control={control} name="rules" label="Rules and source" limit={MAX_LENGTH.rules} />
      <TextField
        control={control}
        name="description"
        label="Background"
        limit={MAX_LENGTH.description}
      />
      <Grid templateColumns={{ sm: '1fr 1fr' }} gap="4">
        <FormField label="Category">
          <Select options={categories} value={category} onChange={setCategory} />
        </FormField>
        {!market.proposal && market.status !== 'resolved' && (
          <FormField
            label="End date"
            error={endState.error?.message}
            helper={`In your time zone.${market.status === 'closed' ? ' A new one reopens trading.' : ''}`}
          >
            <Input type="datetime-local" max="9999-12-30T00:00" value={end} onChange={setEnd} />
          </FormField>
        )}
      </Grid>
      <TextField
        control={control}
        name="reason"
        label="Reason"
        required="Give a reason."
        helper="Everyone can read it, with your handle."
        limit={MAX_LENGTH.reason}
      />
    </FormSheet>
  );
}
