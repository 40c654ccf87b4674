import { addNote } from '../../admin/index.ts';
import { deposits } from '../../deposits/index.ts';
import type { Deps } from '../../deps.ts';

/** A case to try the support desk on, with a real signature to trace. */
export async function seedSupportCase(
  deps: Deps,
  authorId: string,
  accountId: string,
): Promise<void> {
  const { _id } = await deposits.model(deps.db).findOne({ accountId }).orFail().lean();
  const text = `Demo note: asked where a deposit went. Paste its signature under Deposits to see: ${_id}`;
  await addNote(deps, authorId, { accountId, text });
}
