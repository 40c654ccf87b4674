import { createHmac } from 'node:crypto';
import { isLiveKey, type MoonPayKeys } from '../../platform/config/moonpay.ts';
import { toDecimal, type Micros } from '../../shared/money.ts';

interface Purchase {
  walletAddress: string;
  amount: Micros;
  /** Of the buyer. A live link opens from no other. */
  ipAddress: string;
}

export function moonPaySignature(secret: string, text: string): string {
  return createHmac('sha256', secret).update(text).digest('base64');
}

/** The signature covers the whole query, so nobody can put another address into the link. */
export function moonPayUrl({ key, secret }: MoonPayKeys, purchase: Purchase): string {
  const isLive = isLiveKey(key);
  const url = new URL(isLive ? 'https://buy.moonpay.com' : 'https://buy-sandbox.moonpay.com');
  url.search = new URLSearchParams({
    apiKey: key,
    currencyCode: 'usdc_sol',
    walletAddress: purchase.walletAddress,
    baseCurrencyCode: 'usd',
    baseCurrencyAmount: toDecimal(purchase.amount),
    ...(isLive && { allowedIpAddress: moonPaySignature(secret, purchase.ipAddress) }),
  }).toString();
  url.searchParams.append('signature', moonPaySignature(secret, url.search));
  return url.href;
}
