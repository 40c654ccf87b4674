import { Button, type ButtonProps } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { FieldPath, FieldValues, UseFormReturn } from 'react-hook-form';
import { ApiError } from '#shared/client/http';
import { explainError } from '../feedback/explainError.ts';
import { Notice } from '../feedback/Notice.tsx';
import { Form } from './Form.tsx';

interface RequestFormProps<Values extends FieldValues> {
  form: UseFormReturn<Values>;
  onSubmit: (values: Values) => Promise<unknown>;
  submitLabel: string;
  submitProps?: ButtonProps;
  children: ReactNode;
}

/** The messages that a refusal has for fields, by their names. */
function fieldErrorsOf(error: Error): Record<string, string> {
  if (!(error instanceof ApiError)) return {};
  if (error.code === 'wrong_password') return { password: error.explanation };
  return error.code === 'wrong_code' ? { code: error.explanation } : error.fields;
}

/** A form that sends one request, and shows a refusal at the field that caused it, or else below. */
export function RequestForm<Values extends FieldValues>(
  props: RequestFormProps<Values>,
): ReactNode {
  const { form, onSubmit, submitLabel, submitProps, children } = props;
  const failure = form.formState.errors.root?.server?.message;
  const { mutate, isPending } = useMutation({
    mutationFn: (values: Values) => onSubmit(values),
    onError(error, values) {
      const atFields = Object.entries(fieldErrorsOf(error)).filter(([name]) => name in values);
      for (const [name, message] of atFields) form.setError(name as FieldPath<Values>, { message });
      if (atFields.length === 0) form.setError('root.server', { message: explainError(error) });
    },
  });
  const submit = form.handleSubmit((values) => {
    if (!isPending) mutate(values);
  });
  return (
    <Form onSubmit={submit} pt="1">
      {children}
      {failure && <Notice status="error" title={failure} />}
      <Button
        type="submit"
        size="lg"
        loading={isPending}
        loadingText={submitLabel}
        {...submitProps}
      >
        {submitLabel}
      </Button>
    </Form>
  );
}
