import { Button } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { openDialog, type AppDialog } from '../../../data/dialogs.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';

/** `purpose` completes "log in to". The `next` dialog opens afterwards. */
export function SignInPrompt({ purpose, next }: { purpose: string; next: AppDialog }): ReactNode {
  const buttons = (
    <>
      <Button size="sm" onClick={() => openDialog({ kind: 'signup', next })}>
        Sign Up
      </Button>
      <Button
        size="sm"
        variant="outline"
        colorPalette="brand"
        onClick={() => openDialog({ kind: 'login', next })}
      >
        Log In
      </Button>
    </>
  );
  return (
    <Notice status="info" title="Authentication required" action={buttons}>
      Create an account or log in to {purpose}.
    </Notice>
  );
}
