// A referral link is remembered from the visit that it brought until the sign-up.
import { REFERRAL_CODE, REFERRAL_PARAMETER } from '#shared/markets/rewards';
import { stored } from '../util/storage.ts';

const KEY = 'hunch:referral';
/** For where storage is blocked. */
let arrivedWith: string | undefined;

/** Whatever a chat app has stuck to the end of the link is dropped. */
export function rememberReferral(): void {
  const given = new URLSearchParams(location.search).get(REFERRAL_PARAMETER) ?? '';
  const [code = ''] = given.trim().toLowerCase().split(/\W/);
  if (!REFERRAL_CODE.test(code)) return;
  arrivedWith = code;
  stored.set(KEY, code);
}

export function rememberedReferral(): string | undefined {
  return arrivedWith ?? stored.get(KEY) ?? undefined;
}

export function forgetReferral(): void {
  arrivedWith = undefined;
  stored.remove(KEY);
}
