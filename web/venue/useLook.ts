import { useSyncExternalStore } from 'react';
import type { Look } from '#shared/venue/look';
import { currentLook, onLookChange } from './look.ts';

/** For what must follow a change at once, such as the logo and the title. */
export function useLook(): Look {
  return useSyncExternalStore(onLookChange, currentLook, currentLook);
}
