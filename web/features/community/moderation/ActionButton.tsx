import { Button, type ButtonProps } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { lazyDialog } from '../../../ui/lazy.tsx';
import type { Action } from './action.ts';

const ActionDialog = lazyDialog(async () => (await import('./ActionDialog.tsx')).ActionDialog);

/** Asks for the reason, then acts. Its children, such as an icon, come before the label. */
export function ActionButton(props: ButtonProps & { action: Action }): ReactNode {
  const { action, children, ...rest } = props;
  // As it was when asked for: if another operator halts first, this dialog must not turn to resuming.
  const [asked, setAsked] = useState(action);
  const [open, setOpen] = useState(false);

  function ask(): void {
    setAsked(action);
    setOpen(true);
  }
  return (
    <>
      <Button size="sm" variant="outline" onClick={ask} {...rest}>
        {children} {action.label}
      </Button>
      <ActionDialog action={asked} open={open} onClose={() => setOpen(false)} />
    </>
  );
}
