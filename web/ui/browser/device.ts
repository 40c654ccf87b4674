export function isInstalled(): boolean {
  const { standalone } = navigator as { standalone?: boolean };
  return standalone === true || matchMedia('(display-mode: standalone)').matches;
}

/** An iPad calls itself a Mac. */
export function isIos(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  return /iPhone|iPad/.test(userAgent) || (userAgent.includes('Macintosh') && maxTouchPoints > 1);
}

/** On a phone, only a wallet's own browser has a provider. */
export function isInsidePhantom(): boolean {
  return 'phantom' in window && (isIos() || navigator.userAgent.includes('Android'));
}
