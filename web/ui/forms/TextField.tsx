import { Span, Textarea, type TextareaProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import {
  useController,
  type Control,
  type FieldPathByValue,
  type FieldValues,
} from 'react-hook-form';
import { FormField } from './FormField.tsx';
import { lengthOf, textProblem } from './textLength.ts';

const COUNT_FROM = 0.8;

interface TextFieldProps<Values extends FieldValues> extends Omit<TextareaProps, 'required'> {
  control: Control<Values>;
  name: FieldPathByValue<Values, string>;
  label: ReactNode;
  /** Longer text is kept and marked, since cutting a paste short would lose it. */
  limit: number;
  /** The message for leaving it empty. */
  required?: string;
  /** Turns each line break into a space. */
  singleLine?: boolean;
  helper?: ReactNode;
}

/** A box for sentences. It grows with its text, and counts it when the limit is near. */
export function TextField<Values extends FieldValues>(props: TextFieldProps<Values>): ReactNode {
  const { control, name, label, limit, required, singleLine, helper, ...rest } = props;
  const validate = (text: string): string | undefined => textProblem(text, limit, required);
  const { field, fieldState } = useController({ control, name, rules: { validate } });
  const { value, onChange } = field;
  const length = lengthOf(value);
  return (
    <FormField
      label={label}
      error={fieldState.error?.message ?? textProblem(value, limit)}
      helper={helper}
      position="relative"
      textStyle="proportional"
    >
      <Textarea
        value={value}
        onChange={({ target }) =>
          onChange(singleLine ? target.value.replaceAll('\n', ' ') : target.value)
        }
        fieldSizing="content"
        maxH="80"
        {...rest}
      />
      {length >= limit * COUNT_FROM && (
        <Span aria-hidden position="absolute" top="0.5" insetEnd="0" textStyle="label">
          {length}/{limit}
        </Span>
      )}
    </FormField>
  );
}
