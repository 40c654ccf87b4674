import { Button, Grid, Input } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { handleProblem, normaliseHandle } from '#shared/accounts/credentials';
import { ApiError } from '#shared/client/http';
import type { UserView } from '#shared/views';
import { hasStatus } from '../../../data/api/client.ts';
import { useUpdateProfile } from '../../../data/session/session.ts';
import { describeFailure } from '../../../ui/feedback/explainError.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { Form } from '../../../ui/forms/Form.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { NameFields } from '../NameFields.tsx';

export function ProfileForm({ user }: { user: UserView }): ReactNode {
  const update = useUpdateProfile();
  const saved = {
    handle: user.handle,
    firstName: user.firstName ?? '',
    lastName: user.lastName ?? '',
  };
  const form = useForm({ defaultValues: saved });
  const values = useWatch({ control: form.control, compute: (values) => values });
  const submit = form.handleSubmit((typed) =>
    update.mutate(typed, {
      onSuccess: () => toast.success({ title: 'Profile saved' }),
      onError: reportFailure,
    }),
  );

  function reportFailure(error: Error): void {
    if (error instanceof ApiError && error.code === 'handle_taken')
      form.setError('handle', { message: error.explanation });
    else if (!hasStatus(error, 401))
      toast.error(describeFailure('Unable to save your profile', error));
  }

  const isChanged =
    normaliseHandle(values.handle) !== saved.handle ||
    values.firstName.trim() !== saved.firstName ||
    values.lastName.trim() !== saved.lastName;

  return (
    <Form onSubmit={submit}>
      <FormField
        label="Handle"
        error={form.formState.errors.handle?.message}
        helper="Public. It stands beside your comments and the markets that you create."
      >
        <Input
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          {...form.register('handle', { validate: handleProblem })}
        />
      </FormField>
      <Grid templateColumns={{ sm: '1fr 1fr' }} gap="4">
        <NameFields register={form.register} />
      </Grid>
      <Button
        type="submit"
        alignSelf={{ sm: 'end' }}
        disabled={!isChanged}
        loading={update.isPending}
        loadingText="Saving..."
      >
        Save changes
      </Button>
    </Form>
  );
}
