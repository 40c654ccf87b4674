import { Button, Flex } from '@chakra-ui/react';
import type { ReactNode, RefObject } from 'react';

export interface AuthFormProps {
  /** What was typed in the other form. */
  email: string;
  emailRef: RefObject<HTMLInputElement | null>;
  onSwitch: (email: string) => void;
}

interface SwitchFormProps {
  question: string;
  action: string;
  onClick: () => void;
}

export function SwitchForm({ question, action, onClick }: SwitchFormProps): ReactNode {
  return (
    <Flex align="center" justify="center" wrap="wrap" mb="-2" color="fg.muted">
      {question}
      <Button variant="plain" px="1.5" onClick={onClick}>
        {action}
      </Button>
    </Flex>
  );
}
