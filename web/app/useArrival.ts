import { useLayoutEffect, useRef, type RefObject } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router-dom';

/**
 * Does for a new screen what loading a page would: opens it at its top, with the keyboard at its
 * start. Going back is left to the browser, which knows the old place.
 */
export function useArrival(main: RefObject<HTMLElement | null>): void {
  const location = useLocation();
  const navigation = useNavigationType();
  const shown = useRef(location);

  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = location;
    if (location === before || navigation === NavigationType.Pop) return;
    const isNewPath = location.pathname !== before.pathname;
    if (isNewPath || navigation === NavigationType.Push) window.scrollTo(0, 0);
    const isBusy = document.activeElement?.closest('input, [role="dialog"]');
    if (isNewPath && !isBusy) main.current?.focus({ preventScroll: true });
  }, [location, navigation, main]);
}
