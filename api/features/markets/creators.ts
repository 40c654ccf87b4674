import { HunchError } from '../../shared/errors.ts';
import type { Deps } from '../deps.ts';
import { isOperator } from '../identity/index.ts';

export async function requireMayCreate({ db, settings }: Deps, userId: string): Promise<void> {
  if (settings.marketCreators === 'operators' && !(await isOperator(db, userId))) {
    throw new HunchError('forbidden', 'Only operators create markets on this site.');
  }
}
