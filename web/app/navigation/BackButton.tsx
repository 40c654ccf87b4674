import { IconButton } from '@chakra-ui/react';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { isInstalled } from '../../ui/browser/device.ts';

/** The installed app has no browser around it to go back with. */
export function BackButton(): ReactNode {
  const { pathname } = useLocation();
  const navigate = useNavigate();
  if (pathname === '/' || !isInstalled()) return null;

  function goBack(): void {
    // The router numbers its entries. A shortcut or a link opens the app with none behind it.
    const hasCome = Boolean((history.state as { idx?: number } | null)?.idx);
    void (hasCome ? navigate(-1) : navigate('/', { replace: true }));
  }

  return (
    <IconButton variant="ghost" ms="-3" aria-label="Back" onClick={goBack}>
      <ChevronLeft />
    </IconButton>
  );
}
