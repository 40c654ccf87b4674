import { Suspense, useState, type ReactNode } from 'react';
import { useOpenDialog } from '../data/dialogs.ts';
import { AuthSheet, PasskeyOffer } from '../features/account/index.ts';
import { HowItWorksSheet } from '../features/site/index.ts';
import { lazyComponent } from '../ui/lazy.tsx';
import { MoneyDialogs } from './MoneyDialogs.tsx';
import { WriteStatus } from './writes/WriteStatus.tsx';

const InstallSheet = lazyComponent(
  async () => (await import('./install/InstallSheet.tsx')).InstallSheet,
);

/** A dialog is fetched when first opened. The last one stays mounted, so that it can slide away. */
export function DialogHost(): ReactNode {
  const dialog = useOpenDialog();
  const [last, setLast] = useState(dialog);
  if (dialog && dialog !== last) setLast(dialog);
  const open = dialog !== null;

  return (
    <>
      <Suspense>
        {(last?.kind === 'login' || last?.kind === 'signup') && (
          <AuthSheet dialog={last} open={open} />
        )}
        {last?.kind === 'how-it-works' && <HowItWorksSheet open={open} />}
        {last?.kind === 'install' && <InstallSheet open={open} />}
        {last?.kind === 'passkey' && <PasskeyOffer open={open} />}
      </Suspense>
      <MoneyDialogs />
      <WriteStatus />
    </>
  );
}
