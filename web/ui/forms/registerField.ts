import type {
  FieldPath,
  FieldValues,
  UseFormRegisterReturn,
  UseFormReturn,
  Validate,
} from 'react-hook-form';

/** The props of a field that shows its own message, such as `PasswordField`. */
export function registerField<Values extends FieldValues>(
  form: UseFormReturn<Values>,
  name: FieldPath<Values>,
  validate: Validate<string, Values>,
): UseFormRegisterReturn & { error: string | undefined } {
  return {
    ...form.register(name, { validate, onChange: () => form.clearErrors(name) }),
    error: form.getFieldState(name, form.formState).error?.message,
  };
}

/** With `registerField`: editing a field clears its message, until the next try. */
export const VALIDATE_ON_SUBMIT = { reValidateMode: 'onSubmit' } as const;
