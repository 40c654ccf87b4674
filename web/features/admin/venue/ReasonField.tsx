import type { ReactNode } from 'react';
import type { Control, FieldPathByValue } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { TextField } from '../../../ui/forms/TextField.tsx';

export function ReasonField<Values extends { reason: string }>(props: {
  control: Control<Values>;
}): ReactNode {
  return (
    <TextField
      control={props.control}
      name={'reason' as FieldPathByValue<Values, string>}
      label="Reason"
      required="Give a reason."
      helper="Kept in the operators' log."
      limit={MAX_LENGTH.reason}
      singleLine
      minH="10"
      resize="none"
    />
  );
}
