import { Button, chakra, Grid, Input } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { ApiError } from '#shared/client';
import { handleProblem, normaliseHandle } from '#shared/credentials';
import { MAX_LENGTH } from '#shared/limits';
import type { UserView } from '#shared/views';
import { hasStatus } from '../../data/api.ts';
import { useUpdateProfile } from '../../data/session.ts';
import { explainError } from '../../ui/explainError.ts';
import { FormField } from '../../ui/FormField.tsx';
import { toast } from '../../ui/toast.ts';
import { useForm } from '../../ui/useForm.ts';

export function ProfileForm({ user }: { user: UserView }): ReactNode {
  const update = useUpdateProfile();
  const saved = {
    handle: user.handle,
    firstName: user.firstName ?? '',
    lastName: user.lastName ?? '',
  };
  const { values, problems, setProblems, bind, submit } = useForm({
    initial: saved,
    findProblems: ({ handle }) => ({ handle: handleProblem(handle) }),
    onSubmit: (typed) =>
      update.mutate(typed, {
        onSuccess: () => toast.success({ title: 'Profile saved' }),
        onError: reportFailure,
      }),
  });

  function reportFailure(error: Error): void {
    if (error instanceof ApiError && error.code === 'handle_taken')
      setProblems({ handle: error.explanation });
    else if (!hasStatus(error, 401))
      toast.error({ title: 'Unable to save your profile', description: explainError(error) });
  }

  const isChanged =
    normaliseHandle(values.handle) !== saved.handle ||
    values.firstName.trim() !== saved.firstName ||
    values.lastName.trim() !== saved.lastName;

  return (
    <chakra.form noValidate onSubmit={submit} display="grid" gap="4">
      <FormField
        label="Handle"
        error={problems.handle}
        helper="Public. It stands beside your comments and the markets that you create."
      >
        <Input autoComplete="off" autoCapitalize="none" spellCheck={false} {...bind('handle')} />
      </FormField>
      <Grid templateColumns={{ sm: '1fr 1fr' }} gap="4">
        <FormField label="First name">
          <Input autoComplete="given-name" maxLength={MAX_LENGTH.name} {...bind('firstName')} />
        </FormField>
        <FormField label="Last name">
          <Input autoComplete="family-name" maxLength={MAX_LENGTH.name} {...bind('lastName')} />
        </FormField>
      </Grid>
      <Button
        type="submit"
        justifySelf={{ sm: 'end' }}
        disabled={!isChanged}
        loading={update.isPending}
        loadingText="Saving..."
      >
        Save changes
      </Button>
    </chakra.form>
  );
}
