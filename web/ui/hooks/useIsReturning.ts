import { NavigationType, useNavigationType } from 'react-router-dom';

/** The router calls the page's own opening a pop too. */
let hasGoneBack = false;
addEventListener('popstate', () => (hasGoneBack = true));

/** After Back or Forward. The browser finds the old place only in a page that has its full height. */
export function useIsReturning(): boolean {
  return useNavigationType() === NavigationType.Pop && hasGoneBack;
}
