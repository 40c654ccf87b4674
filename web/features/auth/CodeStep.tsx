import type { ReactNode } from 'react';
import { codeProblem } from '#shared/account-safety';
import { CodeField } from '../../ui/credentialFields.tsx';
import { RequestFields } from '../../ui/RequestFields.tsx';
import { useRequestForm } from '../../ui/useRequestForm.ts';
import { SwitchForm } from './SwitchForm.tsx';

/** Sends again what the server answered with `code_required`, now with a code. */
export type Finish = (code: string) => Promise<unknown>;

export function CodeStep({ finish, onBack }: { finish: Finish; onBack: () => void }): ReactNode {
  const form = useRequestForm({
    initial: { code: '' },
    findProblems: ({ code }) => ({ code: codeProblem(code) }),
    send: ({ code }) => finish(code),
  });
  return (
    <>
      <RequestFields form={form} submitLabel="Continue">
        <CodeField autoFocus error={form.problems.code} {...form.bind('code')} />
      </RequestFields>
      <SwitchForm question="" action="Go back" onClick={onBack} />
    </>
  );
}
