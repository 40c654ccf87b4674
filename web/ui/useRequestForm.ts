import { useMutation } from '@tanstack/react-query';
import { ApiError } from '#shared/client';
import { useForm, type Form, type Problems } from './useForm.ts';

interface RequestFormOptions<Name extends string, Answer> {
  initial: Record<Name, string>;
  findProblems: (values: Record<Name, string>) => Problems<Name>;
  send: (values: Record<Name, string>) => Promise<Answer>;
  onDone?: (answer: Answer) => void;
}

export interface RequestForm<Name extends string> extends Form<Name> {
  isPending: boolean;
  isDone: boolean;
  /** What went wrong, if it is no one field's fault. */
  failure: Error | null;
}

/** The messages that a refusal has for fields, by their names. */
function blame(error: Error | null): Record<string, string> {
  if (!(error instanceof ApiError)) return {};
  if (error.code === 'wrong_password') return { password: error.explanation };
  return error.code === 'wrong_code' ? { code: error.explanation } : error.fields;
}

/** A form that sends one request, and shows a refusal at the field that caused it. */
export function useRequestForm<Name extends string, Answer>(
  options: RequestFormOptions<Name, Answer>,
): RequestForm<Name> {
  const { initial, findProblems, send, onDone } = options;
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: (values: Record<Name, string>) => send(values),
    onSuccess: (answer) => onDone?.(answer),
  });
  const form: Form<Name> = useForm({
    initial,
    findProblems,
    onSubmit(values) {
      if (isPending) return;
      mutate(values, { onError: (refusal) => form.setProblems(blame(refusal) as Problems<Name>) });
    },
  });
  const isAtField = Object.keys(blame(error)).some((name) => name in initial);
  return { ...form, isPending, isDone: isSuccess, failure: isAtField ? null : error };
}
