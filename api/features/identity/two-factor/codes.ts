// Checks a second factor: a code from an authenticator app, or a recovery code.
import { createHash, randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { cipherFor } from '../../../platform/encryption.ts';
import {
  APP_CODE_LENGTH,
  normaliseCode,
  RECOVERY_ALPHABET,
  RECOVERY_CODE_LENGTH,
} from '../../../shared/accounts/account-safety.ts';
import { HunchError } from '../../../shared/errors.ts';
import { DAY, MINUTE } from '../../../shared/time.ts';
import type { Deps } from '../../deps.ts';
import { alertOwner } from '../alerts.ts';
import { users, type TwoFactor } from '../tables.ts';

export const RECOVERY_CODES = 10;
export const FREE_GUESSES = 5;
const FIRST_WAIT_MS = MINUTE;
const LONGEST_WAIT_MS = DAY;

const NO_GUESSES = { 'twoFactor.guesses': 0, 'twoFactor.nextGuessAt': 0 };

/** A recovery code is 80 random bits, so it needs no slow hash. */
const digest = (...parts: string[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex');

export function newRecoveryCodes(userId: string): { codes: string[]; hashes: string[] } {
  const letter = (): string => RECOVERY_ALPHABET.charAt(randomInt(RECOVERY_ALPHABET.length));
  const codes = Array.from({ length: RECOVERY_CODES }, () =>
    Array.from({ length: RECOVERY_CODE_LENGTH }, letter)
      .join('')
      .replace(/.{4}(?!$)/g, '$&-'),
  );
  return { codes, hashes: codes.map((code) => digest(userId, normaliseCode(code))) };
}

/** The 30-second step that a code belongs to. A phone's clock may be one step off either way. */
export function timeStepOf(
  { chain, now }: Deps,
  userId: string,
  sealedSecret: string,
  token: string,
): number | undefined {
  const base32 = cipherFor('two-factor secrets', chain).decrypt(userId, sealedSecret);
  const totp = new TOTP({ secret: Secret.fromBase32(base32) });
  const timestamp = now();
  const drift = totp.validate({ token, timestamp, window: 1 });
  return drift === null ? undefined : totp.counter({ timestamp }) + drift;
}

async function readTwoFactor({ db }: Deps, userId: string): Promise<TwoFactor | undefined> {
  return (await users(db).findById(userId, { twoFactor: 1 }).lean())?.twoFactor;
}

function tooManyGuesses(waitMs: number): HunchError {
  const minutes = Math.ceil(waitMs / MINUTE);
  const wait = minutes > 90 ? `${Math.ceil(minutes / 60)} h` : `${minutes} min`;
  const message = `Too many wrong codes. Try again in ${wait}, or use a recovery code.`;
  return new HunchError('rate_limited', message, { retryAfterSeconds: Math.ceil(waitMs / 1000) });
}

/** Counted before it is checked, so that no burst, through however many processes, gets more. */
async function countGuess(deps: Deps, userId: string): Promise<number> {
  for (;;) {
    const factor = await readTwoFactor(deps, userId);
    if (!factor) return 0;
    if (factor.nextGuessAt > deps.now()) throw tooManyGuesses(factor.nextGuessAt - deps.now());
    const guesses = factor.guesses + 1;
    const wait = Math.min(FIRST_WAIT_MS * 2 ** (guesses - FREE_GUESSES), LONGEST_WAIT_MS);
    const nextGuessAt = guesses < FREE_GUESSES ? 0 : deps.now() + wait;
    const { matchedCount } = await users(deps.db).updateOne(
      { _id: userId, 'twoFactor.guesses': factor.guesses },
      { 'twoFactor.guesses': guesses, 'twoFactor.nextGuessAt': nextGuessAt },
    );
    if (matchedCount === 1) return guesses;
  }
}

interface Attempt {
  userId: string;
  factor: TwoFactor;
  code: string;
  /** Stored with the code's use, so that a repeat of the same action can be recognised. */
  use: string | null;
}

/** Answers with what is wrong, if anything is. */
async function consumeAppCode(deps: Deps, attempt: Attempt): Promise<string | undefined> {
  const { userId, factor, code, use } = attempt;
  const guesses = await countGuess(deps, userId);
  const step = timeStepOf(deps, userId, factor.sealedSecret, code);
  if (step === undefined) {
    if (guesses === FREE_GUESSES) {
      const body = `Someone who has your password, a wallet of yours or a reset link gave ${guesses} wrong codes in a row.`;
      await alertOwner(deps, userId, { title: 'Wrong two-factor codes were tried', body });
    }
    return 'That code is not correct.';
  }
  const { matchedCount } = await users(deps.db).updateOne(
    { _id: userId, 'twoFactor.lastStep': { $lt: step } },
    { 'twoFactor.lastStep': step, 'twoFactor.lastUse': use, ...NO_GUESSES },
  );
  return matchedCount === 1 ? undefined : 'That code was already used. Wait for the next one.';
}

/** Too long to guess, so it is not counted, and lets in an owner whom guesses have locked out. */
async function consumeRecoveryCode(deps: Deps, attempt: Attempt): Promise<string | undefined> {
  const { userId, factor, code, use } = attempt;
  const hash = digest(userId, code);
  const { matchedCount } = await users(deps.db).updateOne(
    { _id: userId, 'twoFactor.recoveryHashes': hash },
    {
      $pull: { 'twoFactor.recoveryHashes': hash },
      $set: { 'twoFactor.lastUse': use, ...NO_GUESSES },
    },
  );
  if (matchedCount === 0) return 'That recovery code is not correct, or was already used.';
  const body = `You have ${factor.recoveryHashes.length - 1} left.`;
  await alertOwner(deps, userId, { title: 'A recovery code was used', body });
  return undefined;
}

/**
 * Passes if the account has no second factor. Call it only after the first has been checked.
 * A code works once, or again for a retry of the one `action` that it was spent on.
 */
export async function requireCode(
  deps: Deps,
  userId: string,
  code: string | undefined,
  action?: string,
): Promise<void> {
  const factor = await readTwoFactor(deps, userId);
  if (!factor) return;
  if (!code) throw new HunchError('code_required', 'Enter the code from your authenticator app.');
  const use = action === undefined ? null : digest(action, code);
  if (use && factor.lastUse === use) return;

  const consume = code.length === APP_CODE_LENGTH ? consumeAppCode : consumeRecoveryCode;
  const problem = await consume(deps, { userId, factor, code, use });
  // The retry may have been running beside the first try.
  if (!problem || (use && (await readTwoFactor(deps, userId))?.lastUse === use)) return;
  throw new HunchError('wrong_code', problem);
}
