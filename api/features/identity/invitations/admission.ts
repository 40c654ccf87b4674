// Who may make an account. Every sign-up passes through `admit`.
import type { ClientSession, Connection } from 'mongoose';
import { HunchError } from '../../../shared/errors.ts';
import { spellCode, type SignUpMode } from '../../../shared/venue/invitations.ts';
import type { Deps } from '../../deps.ts';
import { invitationStatus } from './invitations.ts';
import { invitations, signUpModes } from './tables.ts';

const ROW = 'mode';

const REFUSALS = {
  missing: 'Sign-up here is by invitation. Enter the code that you were sent.',
  unknown: 'No invitation has this code. Check it against the one that you were sent.',
  used_up: 'This invitation has been used up. Ask for a new one.',
  expired: 'This invitation has expired. Ask for a new one.',
  revoked: 'This invitation was withdrawn. Ask for a new one.',
};

export async function readSignUpMode(db: Connection): Promise<SignUpMode> {
  return (await signUpModes(db).findById(ROW).lean())?.mode ?? 'open';
}

export async function setSignUpMode(db: Connection, mode: SignUpMode): Promise<void> {
  await signUpModes(db).updateOne({ _id: ROW }, { mode }, { upsert: true });
}

/** Stores an account. If that fails, the invitation is not used. */
type Admitted = (store: (session?: ClientSession) => Promise<unknown>) => Promise<unknown>;

/** Refuses the uninvited at once, before a password is hashed or an address is looked up. */
export async function admit({ db, now }: Pick<Deps, 'db' | 'now'>, typed = ''): Promise<Admitted> {
  if ((await readSignUpMode(db)) === 'open') return (store) => store();
  const code = spellCode(typed);

  async function requireOpen(session?: ClientSession): Promise<void> {
    const row = await invitations(db).findOne({ code }, null, { session }).lean();
    const status = row ? invitationStatus(row, now()) : typed === '' ? 'missing' : 'unknown';
    if (status !== 'open') throw new HunchError('invitation_required', REFUSALS[status]);
  }

  await requireOpen();
  // Two that count one use at once conflict, and the loser reads the invitation again.
  return (store) =>
    db.transaction(async (session) => {
      await requireOpen(session);
      await invitations(db).updateOne({ code }, { $inc: { uses: 1 } }, { session });
      await store(session);
    });
}
