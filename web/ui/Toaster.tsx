import { Box, IconButton, useSlotRecipe, type SystemStyleObject } from '@chakra-ui/react';
import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import { useEffect, useState, type PointerEvent, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useStore } from './store.ts';
import { toast, TOAST_REGION_ID, visibleToast, type Toast } from './toast.ts';

const DURATION_MS = 5_000;
const SWIPE_PIXELS = 64;

const LOOKS = {
  success: { palette: 'yes', Icon: CircleCheck },
  error: { palette: 'no', Icon: CircleAlert },
  info: { palette: 'brand', Icon: Info },
};

/** At the top of a phone, clear of a sheet's buttons; in the corner of a wider screen. */
const REGION: SystemStyleObject = {
  position: 'fixed',
  zIndex: 'toast',
  top: { base: 'calc(env(safe-area-inset-top) + {spacing.3})', md: 'auto' },
  bottom: { md: '6' },
  left: { base: '3', md: 'auto' },
  right: { base: '3', md: '6' },
  w: { md: 'sm' },
  // An open dialog turns the pointer off for the rest of the page.
  pointerEvents: 'auto',
};

function ToastCard({ kind, title, description, durationMs = DURATION_MS }: Toast): ReactNode {
  const styles = useSlotRecipe({ key: 'toast' })();
  const [swipe, setSwipe] = useState<{ from: number; by: number } | null>(null);
  const isHeld = swipe !== null;
  const { palette, Icon } = LOOKS[kind];

  useEffect(() => {
    if (isHeld) return;
    const timer = setTimeout(toast.dismiss, durationMs);
    return () => clearTimeout(timer);
  }, [isHeld, durationMs]);

  function hold(event: PointerEvent): void {
    if (event.button !== 0 || (event.target as Element).closest('button')) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setSwipe({ from: event.clientX, by: 0 });
  }

  function drag({ clientX }: PointerEvent): void {
    if (swipe) setSwipe({ ...swipe, by: Math.max(0, clientX - swipe.from) });
  }

  function release({ clientX }: PointerEvent): void {
    if (swipe && clientX - swipe.from >= SWIPE_PIXELS) toast.dismiss();
    setSwipe(null);
  }

  return (
    <Box
      css={styles.root}
      colorPalette={palette}
      data-kind={kind}
      style={{ translate: `${swipe?.by ?? 0}px` }}
      onPointerDown={hold}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={() => setSwipe(null)}
    >
      <Box css={styles.indicator}>
        <Icon size={20} />
      </Box>
      <Box flex="1" py={{ base: '3', md: '2' }}>
        <Box css={styles.title}>{title}</Box>
        {description && <Box css={styles.description}>{description}</Box>}
      </Box>
      <IconButton variant="ghost" size="sm" aria-label="Dismiss" onClick={toast.dismiss}>
        <X />
      </IconButton>
    </Box>
  );
}

/** The region is always there, because a screen reader announces only changes to one it knows. */
export function Toaster(): ReactNode {
  const shown = useStore(visibleToast);
  return createPortal(
    <Box
      id={TOAST_REGION_ID}
      role="region"
      aria-label="Notifications"
      aria-live="polite"
      css={REGION}
    >
      {shown && <ToastCard key={shown.id} {...shown} />}
    </Box>,
    document.body,
  );
}
