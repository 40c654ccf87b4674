import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { codeProblem } from '#shared/accounts/account-safety';
import { CodeField } from '../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../ui/forms/registerField.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { SwitchForm } from './SwitchForm.tsx';

/** Sends again what the server answered with `code_required`, now with a code. */
export type Finish = (code: string) => Promise<unknown>;

export function CodeStep({ finish, onBack }: { finish: Finish; onBack: () => void }): ReactNode {
  const form = useForm<{ code: string }>(VALIDATE_ON_SUBMIT);
  return (
    <>
      <RequestForm form={form} onSubmit={({ code }) => finish(code)} submitLabel="Continue">
        <CodeField autoFocus {...registerField(form, 'code', codeProblem)} />
      </RequestForm>
      <SwitchForm question="" action="Go back" onClick={onBack} />
    </>
  );
}
