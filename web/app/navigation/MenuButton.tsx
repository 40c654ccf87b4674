import { IconButton } from '@chakra-ui/react';
import { Menu } from 'lucide-react';
import { Suspense, useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { useOpenDialog } from '../../data/dialogs.ts';
import { WithConsoleBadge } from '../../features/admin/index.ts';
import { lazyComponent } from '../../ui/lazy.tsx';

const MobileMenu = lazyComponent(async () => (await import('./MobileMenu.tsx')).MobileMenu);

export function MenuButton(): ReactNode {
  const location = useLocation();
  const dialog = useOpenDialog();
  const [wasPressed, setPressed] = useState(false);
  // Going anywhere closes the menu, by Back too, and so does a dialog that opens from it.
  const [openAt, setOpenAt] = useState<typeof location | null>(null);
  if (openAt && (openAt !== location || dialog)) setOpenAt(null);

  function open(): void {
    setPressed(true);
    setOpenAt(location);
  }

  return (
    <>
      <WithConsoleBadge hideFrom="lg">
        <IconButton variant="ghost" me="-2" aria-label="Menu" aria-haspopup="dialog" onClick={open}>
          <Menu />
        </IconButton>
      </WithConsoleBadge>
      <Suspense>
        {wasPressed && !dialog && (
          <MobileMenu open={openAt !== null} onClose={() => setOpenAt(null)} />
        )}
      </Suspense>
    </>
  );
}
