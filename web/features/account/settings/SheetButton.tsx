import { Button, type ButtonProps } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useIsOffline } from '../../../data/api/connection.ts';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';

interface SheetButtonProps extends Omit<ButtonProps, 'children' | 'title'> {
  label: string;
  title: string;
  description?: string;
  /** Mounted only while the sheet is open, so that nothing typed in it outlasts it. */
  children: (close: () => void) => ReactNode;
}

export function SheetButton(props: SheetButtonProps): ReactNode {
  const { label, title, description, children, ...button } = props;
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button variant="outline" disabled={useIsOffline()} onClick={() => setOpen(true)} {...button}>
        {label}
      </Button>
      <Sheet open={isOpen} onClose={close} title={title} description={description}>
        {children(close)}
      </Sheet>
    </>
  );
}
