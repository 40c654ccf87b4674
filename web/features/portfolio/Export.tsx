import { Button, type ButtonProps } from '@chakra-ui/react';
import { FileDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { lazyDialog } from '../../ui/lazy.tsx';

const ExportSheet = lazyDialog(async () => (await import('./ExportSheet.tsx')).ExportSheet);

export function Export(props: ButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" onClick={() => setOpen(true)} {...props}>
        <FileDown /> Export
      </Button>
      <ExportSheet open={open} onClose={() => setOpen(false)} />
    </>
  );
}
