import { useEffect, useEffectEvent } from 'react';
import { useLocation } from 'react-router-dom';
import { addOverlay, ensureBuffer } from './backButton.ts';

/** While an overlay is open, Back calls `onBack` and leaves the page as it is. */
export function useCloseOnBack(open: boolean, onBack: () => void): void {
  const { key } = useLocation();
  const back = useEffectEvent(onBack);
  useEffect(() => (open ? addOverlay(() => back()) : undefined), [open]);
  // Again if the page changes behind it.
  useEffect(() => {
    if (open) ensureBuffer();
  }, [open, key]);
}
