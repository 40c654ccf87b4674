import { Grid, Input, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm, useWatch } from 'react-hook-form';
import { MAX_CATEGORY_LENGTH, type Category } from '#shared/markets/categories';
import { api } from '../../../data/api/client.ts';
import { useCategories, useCategoryChange } from '../../../data/queries/categories.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { ReasonField } from '../ReasonField.tsx';

export type CategoryTask =
  | { kind: 'add'; category?: undefined }
  | { kind: 'edit' | 'restore' | 'retire'; category: Category };

interface SheetProps {
  task: CategoryTask;
  onClose: () => void;
}

const WORDS = {
  add: { title: 'Add a category', submitLabel: 'Add category', done: 'Category added' },
  edit: { title: 'Edit this category', submitLabel: 'Save', done: 'Category saved' },
  restore: {
    title: 'Bring back this category',
    submitLabel: 'Bring back',
    done: 'Category listed again',
  },
  retire: {
    title: 'Retire this category',
    submitLabel: 'Retire category',
    done: 'Category retired',
  },
};

function slugFor(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return words.join('-').slice(0, MAX_CATEGORY_LENGTH).replace(/-$/, '');
}

function useSheet({ task, onClose }: SheetProps): {
  sheet: Omit<Parameters<typeof FormSheet>[0], 'onSubmit' | 'children'>;
  send: (change: () => Promise<unknown>) => void;
} {
  const { done, ...words } = WORDS[task.kind];
  const request = useCategoryChange();
  const subject = task.category?.name ?? 'It is listed last, until you move it.';
  function onSuccess(): void {
    toast.success({ title: done });
    onClose();
  }
  return {
    sheet: { ...words, subject, request, onClose, open: true },
    send: (change) => request.mutate(change, { onSuccess }),
  };
}

function NameSheet(props: SheetProps): ReactNode {
  const { kind, category } = props.task;
  const { slug = '', name = '', emoji = '' } = category ?? {};
  const form = useForm({ defaultValues: { slug, name, emoji, reason: '' } });
  const { errors } = form.formState;
  const suggested = slugFor(useWatch({ control: form.control, name: 'name' }));
  const { sheet, send } = useSheet(props);

  const submit = form.handleSubmit((typed) => {
    const input = { ...typed, slug: typed.slug.trim() || suggested };
    send(() =>
      kind === 'edit'
        ? api.call('PATCH /api/operator/categories/:slug', input)
        : api.call('POST /api/operator/categories', input),
    );
  });
  return (
    <FormSheet {...sheet} onSubmit={submit}>
      <Grid templateColumns="minmax(0, 1fr) 6.5rem" gap="3">
        <FormField label="Name" error={errors.name?.message}>
          <Input
            autoComplete="off"
            maxLength={MAX_CATEGORY_LENGTH}
            {...form.register('name', { required: 'Name the category.' })}
          />
        </FormField>
        <FormField label="Emoji" error={errors.emoji?.message}>
          <Input autoComplete="off" {...form.register('emoji', { required: 'Add one.' })} />
        </FormField>
      </Grid>
      {kind === 'add' && (
        <FormField
          label="Slug"
          helper="Stands in links and in the API, and cannot be changed later."
          error={errors.slug?.message}
        >
          <Input
            autoComplete="off"
            autoCapitalize="off"
            placeholder={suggested}
            maxLength={MAX_CATEGORY_LENGTH}
            {...form.register('slug', {
              validate: (typed) => Boolean(typed.trim() || suggested) || 'Use letters from a to z.',
            })}
          />
        </FormField>
      )}
      <ReasonField control={form.control} />
    </FormSheet>
  );
}

function RetireSheet({ slug, ...props }: SheetProps & { slug: string }): ReactNode {
  const { control, handleSubmit } = useForm({ defaultValues: { into: '', reason: '' } });
  const rules = { required: 'Choose a category.' };
  const { field, fieldState } = useController({ control, name: 'into', rules });
  const { value, onChange } = field;
  const others = useCategories().filter((category) => category.slug !== slug);
  const { sheet, send } = useSheet(props);
  const submit = handleSubmit((typed) =>
    send(() => api.call('POST /api/operator/categories/:slug/retire', { slug, ...typed })),
  );
  return (
    <FormSheet {...sheet} onSubmit={submit}>
      <Text textStyle="prose">
        It leaves every list. Its markets, and those that a feed opens for it later, show in another
        category until you bring it back.
      </Text>
      <FormField label="Show its markets in" error={fieldState.error?.message}>
        <Select
          options={[
            { value: '', label: 'Choose a category' },
            ...others.map((other) => ({ value: other.slug, label: other.name })),
          ]}
          {...{ value, onChange }}
        />
      </FormField>
      <ReasonField control={control} />
    </FormSheet>
  );
}

export function CategorySheet(props: SheetProps): ReactNode {
  const { task } = props;
  return task.kind === 'retire' ? (
    <RetireSheet {...props} slug={task.category.slug} />
  ) : (
    <NameSheet {...props} />
  );
}
