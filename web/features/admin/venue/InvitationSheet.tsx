import { Grid, Input } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { MAX_INVITATION_USES } from '#shared/venue/invitations';
import { useCreateInvitation } from '../../../data/queries/venue.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { registerField } from '../../../ui/forms/registerField.ts';
import { Select } from '../../../ui/forms/Select.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { formatCount } from '../../../ui/text/format.ts';

const LIFETIMES = [
  { value: '1', label: 'In a day' },
  { value: '7', label: 'In a week' },
  { value: '30', label: 'In 30 days' },
  { value: 'never', label: 'Never' },
];

/** Thousands may be set apart in any country's way. */
function readUses(typed: string): number | undefined {
  if (!/^(\d+|\d{1,3}([\s,.']\d{3})+)$/.test(typed.trim())) return undefined;
  const uses = Number(typed.replace(/\D/g, ''));
  return uses >= 1 && uses <= MAX_INVITATION_USES ? uses : undefined;
}

const usesProblem = (typed: string): string | undefined =>
  readUses(typed) ? undefined : `Use a whole number from 1 to ${formatCount(MAX_INVITATION_USES)}`;

export function InvitationSheet({ onClose }: { onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: { reason: '', uses: '1', days: '7' } });
  const { field: lifetime } = useController({ control: form.control, name: 'days' });
  const { error, ...usesField } = registerField(form, 'uses', usesProblem);
  const request = useCreateInvitation();

  function onSuccess(): void {
    toast.success({ title: 'Invitation made' });
    onClose();
  }
  const submit = form.handleSubmit(({ reason, uses, days }) => {
    const terms = { reason, maxUses: readUses(uses), days: days === 'never' ? null : Number(days) };
    request.mutate(terms, { onSuccess });
  });
  return (
    <FormSheet
      open
      {...{ onClose, request }}
      title="New invitation"
      subject="A link to share, and a code to type."
      onSubmit={submit}
      submitLabel="Make invitation"
    >
      <TextField
        control={form.control}
        name="reason"
        label="What it is for"
        required="Say what it is for."
        helper="Only operators see this. It stays in their log, so leave out people's names."
        limit={MAX_LENGTH.reason}
        singleLine
        minH="10"
      />
      <Grid templateColumns="1fr 1fr" gap="3">
        <FormField label="Sign-ups" error={error}>
          <Input inputMode="numeric" {...usesField} />
        </FormField>
        <FormField label="Expires">
          <Select options={LIFETIMES} value={lifetime.value} onChange={lifetime.onChange} />
        </FormField>
      </Grid>
    </FormSheet>
  );
}
