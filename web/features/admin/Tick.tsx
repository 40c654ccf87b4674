import { chakra, Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export interface TickProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children?: ReactNode;
}

export function Tick({ label, checked, onChange, children }: TickProps): ReactNode {
  return (
    <Flex as="label" align="center" gap="3" p="3" m="-3" textStyle="sm" cursor="pointer">
      <chakra.input
        type="checkbox"
        aria-label={label}
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
        boxSize="5"
        accentColor="brand.solid"
      />
      {children}
    </Flex>
  );
}
