import { Button, IconButton } from '@chakra-ui/react';
import { Sparkles, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { SLIM } from '../../ui/buttons/slim.ts';
import { Strip } from '../../ui/feedback/Strip.tsx';
import { useStore } from '../../ui/hooks/store.ts';
import { useIsBusy } from './busy.ts';
import { isReleaseWaiting, takeRelease } from './release.ts';

function Offer(): ReactNode {
  const isBusy = useIsBusy();
  const [choice, setChoice] = useState<'reload' | 'later'>();
  const [isShown, setShown] = useState(false);
  // It does not appear in the middle of a bet. Once there it stays, so that the page holds still.
  if (!isShown && !isBusy) setShown(true);
  if (!isShown || choice === 'later') return null;

  function reload(): void {
    setChoice('reload');
    void takeRelease();
  }

  return (
    <Strip colorPalette="brand" icon={Sparkles} title="A new version is ready.">
      <Button
        size="xs"
        ms="2"
        {...SLIM}
        disabled={isBusy}
        loading={choice === 'reload'}
        loadingText="Reload"
        onClick={reload}
      >
        Reload
      </Button>
      <IconButton
        size="xs"
        variant="ghost"
        {...SLIM}
        colorPalette="brand"
        aria-label="Not now"
        onClick={() => setChoice('later')}
      >
        <X />
      </IconButton>
    </Strip>
  );
}

export function UpdateOffer(): ReactNode {
  const isWaiting = useStore(isReleaseWaiting);
  return (
    <div aria-live="polite" data-unsaved>
      {isWaiting && <Offer />}
    </div>
  );
}
