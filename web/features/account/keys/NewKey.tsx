import { Button, Input, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import type { KeyScope } from '#shared/accounts/keys';
import { MAX_LENGTH } from '#shared/limits';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useCreateApiKey } from '../../../data/queries/apiKeys.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Problem } from '../../../ui/feedback/Problem.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { KeyReveal } from './KeyReveal.tsx';
import { SCOPES } from './scopes.ts';

function KeyForm({ create }: { create: ReturnType<typeof useCreateApiKey> }): ReactNode {
  const form = useForm<{ name: string; scope: KeyScope }>({
    defaultValues: { name: '', scope: 'read' },
  });
  const { value: scope, onChange: setScope } = useController({
    control: form.control,
    name: 'scope',
  }).field;
  const isOffline = useIsOffline();
  const submit = form.handleSubmit((typed) => create.mutate(typed));
  return (
    <Form onSubmit={submit}>
      <FormField label="Name" error={form.formState.errors.name?.message}>
        <Input
          placeholder="Such as: Market maker"
          autoComplete="off"
          maxLength={MAX_LENGTH.name}
          {...form.register('name', {
            validate: (name) =>
              name.trim() !== '' || 'Name the key, so that you can tell it from others.',
          })}
        />
      </FormField>
      <Stack gap="2">
        <Segmented
          label="What the key may do"
          options={(['read', 'trade'] as const).map((value) => ({
            value,
            label: SCOPES[value].label,
          }))}
          value={scope}
          onChange={setScope}
        />
        <Text
          aria-live="polite"
          fontSize="sm"
          textStyle="proportional"
          color={scope === 'trade' ? 'warning.fg' : 'fg.muted'}
        >
          {SCOPES[scope].meaning}
        </Text>
      </Stack>
      <NeedsConnection action="Making a key" />
      <Problem>{create.error ? explainError(create.error) : undefined}</Problem>
      <Button
        type="submit"
        alignSelf={{ sm: 'end' }}
        disabled={isOffline}
        loading={create.isPending}
        loadingText="Creating..."
      >
        Create key
      </Button>
    </Form>
  );
}

/** The form, and then in its place the only sight of the key. */
export function NewKey(): ReactNode {
  const create = useCreateApiKey();
  return create.data ? (
    <KeyReveal made={create.data} onDone={create.reset} />
  ) : (
    <KeyForm create={create} />
  );
}
