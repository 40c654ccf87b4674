import { Span, Textarea, type TextareaProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { FormField } from './FormField.tsx';
import { lengthOf, textProblem } from './textLength.ts';

const COUNT_FROM = 0.8;

interface TextFieldProps extends Omit<TextareaProps, 'value' | 'onChange'> {
  label: ReactNode;
  value: string;
  onChange: (text: string) => void;
  /** Longer text is kept and marked, since cutting a paste short would lose it. */
  limit: number;
  error?: string;
  helper?: ReactNode;
}

/** A box for sentences. It grows with its text, and counts it when the limit is near. */
export function TextField(props: TextFieldProps): ReactNode {
  const { label, value, onChange, limit, error, helper, ...rest } = props;
  const length = lengthOf(value);
  return (
    <FormField
      label={label}
      error={error ?? textProblem(value, limit)}
      helper={helper}
      position="relative"
      textStyle="words"
    >
      <Textarea
        value={value}
        onChange={({ target }) => onChange(target.value)}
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
