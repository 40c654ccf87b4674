import { Button } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { emailProblem } from '#shared/accounts/credentials';
import type { Credentials } from '#shared/endpoints/accounts';
import { api } from '../../../../data/api/client.ts';
import { useData } from '../../../../data/cache/useData.ts';
import { emailChangeQuery, refreshSecurity } from '../../../../data/queries/security.ts';
import { describeFailure } from '../../../../ui/feedback/explainError.ts';
import { Notice } from '../../../../ui/feedback/Notice.tsx';
import { toast } from '../../../../ui/feedback/toast.ts';
import { EmailField } from '../../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../../ui/forms/registerField.ts';
import { formatDateTime } from '../../../../ui/text/format.ts';
import { ReauthenticationForm } from '../../../reauthentication/index.ts';
import { SheetButton } from '../SheetButton.tsx';

function EmailForm({ close }: { close: () => void }): ReactNode {
  const form = useForm<{ email: string }>(VALIDATE_ON_SUBMIT);

  async function ask(values: { email: string } & Credentials): Promise<void> {
    await api.call('POST /api/user/email/change', values);
    refreshSecurity();
    close();
  }
  return (
    <ReauthenticationForm form={form} onSubmit={ask} submitLabel="Request the change">
      <EmailField
        label="New email"
        autoComplete="email"
        {...registerField(form, 'email', emailProblem)}
      />
    </ReauthenticationForm>
  );
}

export function ChangeEmailButton(): ReactNode {
  return (
    <SheetButton
      label="Change email"
      title="Change email"
      description="You sign in with your present address until the change is complete."
    >
      {(close) => <EmailForm close={close} />}
    </SheetButton>
  );
}

export function PendingEmail(): ReactNode {
  const change = useData(emailChangeQuery).data;
  const { mutate, isPending } = useMutation({
    mutationFn: () => api.call('DELETE /api/user/email/change'),
    onSuccess: refreshSecurity,
    onError: (error) => toast.error(describeFailure('Unable to cancel the change', error)),
  });
  if (!change) return null;
  const { email, awaitsLink, waitsUntil } = change;
  const steps = [
    awaitsLink && 'Open the link that was sent there.',
    waitsUntil && `To keep your money safe, the change waits until ${formatDateTime(waitsUntil)}.`,
  ];
  const cancel = (
    <Button size="sm" variant="outline" disabled={isPending} onClick={() => mutate()}>
      Cancel the change
    </Button>
  );
  return (
    <Notice status="info" title={`Moving to ${email}`} action={cancel}>
      {steps.filter(Boolean).join(' ') || 'The change takes effect within a minute.'}
    </Notice>
  );
}
