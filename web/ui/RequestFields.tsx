import { Button, chakra, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { explainError } from './explainError.ts';
import { Notice } from './Notice.tsx';
import type { RequestForm } from './useRequestForm.ts';

interface RequestFieldsProps {
  form: Pick<RequestForm<string>, 'submit' | 'isPending' | 'failure'>;
  submitLabel: string;
  submitProps?: ButtonProps;
  children: ReactNode;
}

/** The fields of a `useRequestForm`, then its failure and its button. */
export function RequestFields(props: RequestFieldsProps): ReactNode {
  const { form, submitLabel, submitProps, children } = props;
  return (
    <chakra.form method="post" noValidate onSubmit={form.submit} display="grid" gap="4" pt="1">
      {children}
      {form.failure && <Notice status="error" title={explainError(form.failure)} />}
      <Button
        type="submit"
        size="lg"
        loading={form.isPending}
        loadingText={submitLabel}
        {...submitProps}
      >
        {submitLabel}
      </Button>
    </chakra.form>
  );
}
