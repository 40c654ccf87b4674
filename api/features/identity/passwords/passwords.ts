import { hash, verify } from '@node-rs/argon2';
import { HunchError } from '../../../shared/errors.ts';
import { users } from '../tables.ts';
import { tryGuess, type GuessDeps } from './guesses.ts';

/** OWASP's parameters for Argon2id, which is the library's default algorithm. */
const ARGON2ID = { memoryCost: 19 * 1024, timeCost: 2, parallelism: 1 };

/** Keyboards differ in how they spell an accented letter. */
const normalise = (password: string): string => password.normalize('NFKC');

export function hashPassword(password: string): Promise<string> {
  return hash(normalise(password), ARGON2ID);
}

async function matches(stored: string | null | undefined, password: string): Promise<boolean> {
  if (stored) return verify(stored, normalise(password));
  // The same work as a real check, so that the time taken does not tell who has an account.
  await hashPassword(password);
  return false;
}

/** The id of the account with this address and password. `network` is where the call came from. */
export async function authenticate(
  deps: GuessDeps,
  { email, password }: { email: string; password: string },
  network: string,
): Promise<string> {
  const user = await users(deps.db).findOne({ email }, { passwordHash: 1 }).lean();
  const isRight = (): Promise<boolean> => matches(user?.passwordHash, password);
  const passed = await tryGuess(deps, { account: email, source: network, isRight });
  if (!user || !passed) throw new HunchError('invalid_credentials', 'Invalid email or password.');
  return user._id;
}

/** Counted apart from logins, so that a stranger's guesses cannot hold up a withdrawal. */
export async function requirePassword(
  deps: GuessDeps,
  userId: string,
  password: string,
): Promise<void> {
  const user = await users(deps.db).findById(userId, { passwordHash: 1 }).lean();
  const isRight = (): Promise<boolean> => matches(user?.passwordHash, password);
  if (!(await tryGuess(deps, { account: userId, source: 'signed in', isRight }))) {
    throw new HunchError('wrong_password', 'The password is not correct.');
  }
}
