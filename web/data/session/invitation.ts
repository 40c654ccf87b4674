// An invitation's link is remembered from the visit that it brought until the sign-up.
import { stored } from '../util/storage.ts';

const KEY = 'hunch:invitation';
/** For where storage is blocked. */
let arrivedWith: string | undefined;

export function rememberInvitation(code: string): void {
  arrivedWith = code;
  stored.set(KEY, code);
}

export function rememberedInvitation(): string {
  return arrivedWith ?? stored.get(KEY) ?? '';
}

export function forgetInvitation(): void {
  arrivedWith = undefined;
  stored.remove(KEY);
}
