function placeOf(country: string): string {
  // Proxies have codes of their own, such as T1 for Tor, which name no country.
  const name = /^[A-Z]{2}$/.test(country)
    ? new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of(country)
    : undefined;
  return name === undefined ? 'your location' : `your location (${name})`;
}

export const blockedIn = (country: string): string =>
  `No new accounts or bets from ${placeOf(country)}.`;

export const WAY_OUT = 'You can still log in, sell, cancel orders and withdraw.';

export const blockedMessage = (country: string): string => `${blockedIn(country)} ${WAY_OUT}`;
