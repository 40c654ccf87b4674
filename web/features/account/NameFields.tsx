import { Input, type InputProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { UseFormRegisterReturn } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { FormField } from '../../ui/forms/FormField.tsx';

const FIELDS = [
  { name: 'firstName', label: 'First name', autoComplete: 'given-name' },
  { name: 'lastName', label: 'Last name', autoComplete: 'family-name' },
] as const;

interface NameFieldsProps extends InputProps {
  register: (name: 'firstName' | 'lastName') => UseFormRegisterReturn;
}

export function NameFields({ register, ...input }: NameFieldsProps): ReactNode {
  return FIELDS.map(({ name, label, autoComplete }) => (
    <FormField key={name} label={label}>
      <Input
        autoComplete={autoComplete}
        maxLength={MAX_LENGTH.name}
        {...input}
        {...register(name)}
      />
    </FormField>
  ));
}
