import { Button, Input, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Controller, useController, useForm } from 'react-hook-form';
import { DEFAULT_DAILY_LIMIT, KEY_SCOPES, type KeyScope } from '#shared/accounts/keys';
import { MAX_LENGTH, MIN_LIQUIDITY } from '#shared/limits';
import { toDecimal } from '#shared/money';
import { useIsOffline } from '../../../data/api/connection.ts';
import { useCreateApiKey } from '../../../data/queries/apiKeys.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { NeedsConnection } from '../../../ui/feedback/NeedsConnection.tsx';
import { Problem } from '../../../ui/feedback/Problem.tsx';
import { readAmount, writeAmount } from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { formatShortDollars } from '../../../ui/text/format.ts';
import { KeyReveal } from './KeyReveal.tsx';
import { SCOPES } from './scopes.ts';

function limitProblem(typed: string): string | undefined {
  const { value = 0n, error } = readAmount(typed, 'The limit');
  if (value >= MIN_LIQUIDITY) return undefined;
  return error ?? `A market needs at least ${formatShortDollars(MIN_LIQUIDITY)}`;
}

function KeyForm({ create }: { create: ReturnType<typeof useCreateApiKey> }): ReactNode {
  const form = useForm<{ name: string; scope: KeyScope; limit: string }>({
    defaultValues: { name: '', scope: 'read', limit: writeAmount(DEFAULT_DAILY_LIMIT) },
  });
  const { value: scope, onChange: setScope } = useController({
    control: form.control,
    name: 'scope',
  }).field;
  const isOffline = useIsOffline();
  const submit = form.handleSubmit(({ name, limit }) => {
    const dailyLimit = toDecimal(readAmount(limit).value ?? 0n);
    create.mutate({ name, scope, ...(scope === 'create' && { dailyLimit }) });
  });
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
          options={KEY_SCOPES.map((value) => ({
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
          color={scope === 'read' ? 'fg.muted' : 'warning.fg'}
        >
          {SCOPES[scope].meaning}
        </Text>
      </Stack>
      {scope === 'create' && (
        <FormField
          label="Daily limit"
          helper="The most liquidity that it can put in, in any 24 hours."
          error={form.formState.errors.limit?.message}
        >
          <Controller
            control={form.control}
            name="limit"
            rules={{ validate: limitProblem }}
            render={({ field }) => <AmountInput size="md" {...field} />}
          />
        </FormField>
      )}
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
