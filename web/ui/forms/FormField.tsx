import { Field } from '@chakra-ui/react';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

interface FormFieldProps extends Field.RootProps {
  label: ReactNode;
  /** Takes the helper's place, and marks the control as invalid. */
  error?: string;
  helper?: ReactNode;
}

/** Ties its label and messages to the Input, Textarea, NativeSelect or AmountInput inside. */
export function FormField({ label, error, helper, children, ...rest }: FormFieldProps): ReactNode {
  return (
    <Field.Root invalid={Boolean(error)} {...rest}>
      <Field.Label>{label}</Field.Label>
      {children}
      {helper && !error && <Field.HelperText>{helper}</Field.HelperText>}
      <Field.ErrorText>
        <CircleAlert size={16} />
        {error}
      </Field.ErrorText>
    </Field.Root>
  );
}
