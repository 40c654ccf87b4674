import { Box, Button, IconButton, Input, type InputProps } from '@chakra-ui/react';
import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactNode, type Ref } from 'react';
import { FormField } from './FormField.tsx';

interface FieldProps extends InputProps {
  error: string | undefined;
  helper?: string;
  ref?: Ref<HTMLInputElement>;
}

const VERBATIM = { autoCapitalize: 'none', autoCorrect: 'off', spellCheck: false } as const;

/** For a small button at the far end of a field's label. */
export const BESIDE_LABEL = {
  variant: 'plain',
  size: 'xs',
  position: 'absolute',
  top: '-1',
  insetEnd: '0',
  h: '7',
  px: '0',
} as const;

export function EmailField({
  label = 'Email',
  error,
  helper,
  ...input
}: FieldProps & { label?: string }): ReactNode {
  return (
    <FormField label={label} error={error} helper={helper} required>
      <Input type="email" autoComplete="username" size="lg" {...VERBATIM} {...input} />
    </FormField>
  );
}

export function PasswordField({
  label = 'Password',
  error,
  helper,
  ...input
}: FieldProps & { label?: string }): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <FormField label={label} error={error} helper={helper} required>
      <Box position="relative">
        <Input type={isShown ? 'text' : 'password'} size="lg" pe="12" {...VERBATIM} {...input} />
        <IconButton
          variant="ghost"
          aria-label={isShown ? 'Hide characters' : 'Show characters'}
          position="absolute"
          top={{ base: '0.5', md: '1' }}
          insetEnd={{ base: '0.5', md: '1' }}
          color="fg.muted"
          onClick={() => setShown(!isShown)}
        >
          {isShown ? <EyeOff /> : <Eye />}
        </IconButton>
      </Box>
    </FormField>
  );
}

/** It takes either kind of code; the switch is for a phone, whose number pad has no letters. */
export function CodeField({
  error,
  appOnly,
  ...input
}: FieldProps & { appOnly?: boolean }): ReactNode {
  const [isRecovery, setRecovery] = useState(false);
  return (
    <Box position="relative">
      <FormField
        label={isRecovery ? 'Recovery code' : 'Code'}
        helper={isRecovery ? 'Each works once' : 'The 6 digits in your authenticator app'}
        error={error}
        required
      >
        <Input
          size="lg"
          inputMode={isRecovery ? 'text' : 'numeric'}
          autoComplete={isRecovery ? 'off' : 'one-time-code'}
          {...VERBATIM}
          {...input}
        />
      </FormField>
      {!appOnly && (
        <Button {...BESIDE_LABEL} onClick={() => setRecovery(!isRecovery)}>
          {isRecovery ? 'Use the app' : 'Use a recovery code'}
        </Button>
      )}
    </Box>
  );
}
