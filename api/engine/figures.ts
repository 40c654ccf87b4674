import { toDecimal, type Micros } from '../shared/money.ts';

/** An exact figure for a sentence, with its thousands grouped. */
export function figure(value: Micros, minimumPlaces = 0): string {
  const [whole = '', fraction = ''] = toDecimal(value).split('.');
  const places = fraction.padEnd(minimumPlaces, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (places && `.${places}`);
}

export const dollars = (amount: Micros): string => `$${figure(amount, 2)}`;
export const cents = (price: Micros): string => `${figure(price * 100n)}¢`;
export const count = (items: number): string => items.toLocaleString('en-US');
