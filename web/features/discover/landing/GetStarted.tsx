import { Button } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { openDialog } from '../../../data/dialogs.ts';
import { useUser } from '../../../data/session/session.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';

/** Opens sign-up. One who has an account goes to the markets instead. */
export function GetStarted({ label }: { label: string }): ReactNode {
  return useUser() ? (
    <LinkButton to="/" size="lg">
      Start Trading <ArrowRight />
    </LinkButton>
  ) : (
    <Button size="lg" onClick={() => openDialog({ kind: 'signup' })}>
      {label} <ArrowRight />
    </Button>
  );
}
