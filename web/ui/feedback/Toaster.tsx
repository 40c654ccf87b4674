import {
  Box,
  IconButton,
  Portal,
  Toast,
  Toaster as ChakraToaster,
  type ToastOptions,
} from '@chakra-ui/react';
import { CircleAlert, CircleCheck, Info, X } from 'lucide-react';
import { useState, type CSSProperties, type PointerEvent, type ReactNode } from 'react';
import { useIsPhone } from '../hooks/useIsPhone.ts';
import { toaster, type ToastType } from './toast.ts';

const SWIPE_PIXELS = 64;

const LOOKS = {
  success: { palette: 'yes', Icon: CircleCheck },
  error: { palette: 'no', Icon: CircleAlert },
  info: { palette: 'brand', Icon: Info },
};

/** Across the top, clear of a sheet's buttons. A toaster's own placement has no breakpoints. */
const ON_A_PHONE: CSSProperties = {
  top: 'calc(env(safe-area-inset-top) + 0.75rem)',
  bottom: 'auto',
  insetInlineEnd: '0.75rem',
  insetInlineStart: '0.75rem',
};

/** Chakra's toast has no swipe, so this adds one. */
function SwipeableToast({ id, type, title, description }: ToastOptions): ReactNode {
  const [swipe, setSwipe] = useState<{ from: number; by: number } | null>(null);
  const { palette, Icon } = LOOKS[type as ToastType];

  function hold(event: PointerEvent): void {
    if (event.button !== 0 || (event.target as Element).closest('button')) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setSwipe({ from: event.clientX, by: 0 });
    toaster.pause(id);
  }

  function drag({ clientX }: PointerEvent): void {
    if (swipe) setSwipe({ ...swipe, by: Math.max(0, clientX - swipe.from) });
  }

  function resetSwipe(): void {
    setSwipe(null);
    toaster.resume(id);
  }

  function release({ clientX }: PointerEvent): void {
    if (swipe && clientX - swipe.from >= SWIPE_PIXELS) toaster.dismiss(id);
    else resetSwipe();
  }

  return (
    <Toast.Root
      colorPalette={palette}
      style={{ position: 'relative', translate: `${swipe?.by ?? 0}px` }}
      onPointerDown={hold}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={resetSwipe}
    >
      <Box mt={{ base: '3', md: '2' }} color="colorPalette.fg">
        <Icon size={20} />
      </Box>
      <Box flex="1" py={{ base: '3', md: '2' }}>
        <Toast.Title>{title}</Toast.Title>
        {description && <Toast.Description>{description}</Toast.Description>}
      </Box>
      <Toast.CloseTrigger asChild aria-label="Dismiss">
        <IconButton variant="ghost" size="sm">
          <X />
        </IconButton>
      </Toast.CloseTrigger>
    </Toast.Root>
  );
}

export function Toaster(): ReactNode {
  const isPhone = useIsPhone();
  return (
    <Portal>
      <ChakraToaster toaster={toaster} aria-label="Notifications" style={isPhone ? ON_A_PHONE : {}}>
        {(options) => <SwipeableToast {...options} />}
      </ChakraToaster>
    </Portal>
  );
}
