import { Box, IconButton, Input, type InputProps } from '@chakra-ui/react';
import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactNode, type Ref } from 'react';
import { FormField } from '../../ui/FormField.tsx';

interface FieldProps extends InputProps {
  error: string | undefined;
  helper?: string;
  ref?: Ref<HTMLInputElement>;
}

const VERBATIM = { autoCapitalize: 'none', autoCorrect: 'off', spellCheck: false } as const;

export function EmailField({ error, helper, ...input }: FieldProps): ReactNode {
  return (
    <FormField label="Email" error={error} helper={helper} required>
      <Input type="email" autoComplete="username" size="lg" {...VERBATIM} {...input} />
    </FormField>
  );
}

export function PasswordField({ error, helper, ...input }: FieldProps): ReactNode {
  const [isShown, setShown] = useState(false);
  return (
    <FormField label="Password" error={error} helper={helper} required>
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
