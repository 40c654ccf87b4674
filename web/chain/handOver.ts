// Carrying on in the browser inside Phantom's phone app, which shares nothing with this one.
import { useEffect, useEffectEvent } from 'react';
import { createSignal } from '../data/util/signal.ts';

const handedOver = createSignal();
let orderPath: string | null = null;

/** While an order is being filled in, a link to Phantom from any sheet above it carries this path. */
export function useOrderPath(path: string | null): void {
  useEffect(() => {
    orderPath = path;
    return () => {
      orderPath = null;
    };
  }, [path]);
}

/** The order being filled in, or else this page. */
export function pathInProgress(): string {
  return orderPath ?? location.pathname + location.search;
}

/** Once the tap on the link has done its work, since listeners take the link off the page. */
export function announceHandOver(): void {
  setTimeout(handedOver.emit);
}

export function useOnHandOver(listener: () => void): void {
  const onHandOver = useEffectEvent(listener);
  useEffect(() => handedOver.subscribe(() => onHandOver()), []);
}
