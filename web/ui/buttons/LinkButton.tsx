import { Button, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { anchorTo, type Destination } from './AppLink.tsx';

export function LinkButton({ to, children, ...rest }: ButtonProps & Destination): ReactNode {
  return (
    <Button asChild {...rest}>
      {anchorTo(to, children)}
    </Button>
  );
}
