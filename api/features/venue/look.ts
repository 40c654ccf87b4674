import type { Connection } from 'mongoose';
import { route, type Route } from '../../http/route.ts';
import { readImage } from '../../platform/images/index.ts';
import { changeLook, type Logo } from '../../platform/venue/index.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { invalidField } from '../../shared/errors.ts';
import { logAction } from '../controls/index.ts';
import type { Deps } from '../deps.ts';

/** The venue keeps its own copy, so the upload may go. */
async function logoFrom(db: Connection, imageId: string): Promise<Logo> {
  const picture = await readImage(db, imageId);
  if (!picture) throw invalidField('logoId', 'That picture is not here. Upload it again.');
  return (await import('./logo.ts')).prepareLogo(picture);
}

export function lookRoutes({ db, ledger }: Deps): Route[] {
  return [
    route(endpoints.setVenue, async ({ user, input: { reason, logoId, ...changes } }) => {
      const logo = typeof logoId === 'string' ? await logoFrom(db, logoId) : logoId;
      await ledger.submit(
        logAction(user.id, { action: 'set_venue', target: changes.name, reason }),
      );
      return changeLook(db, { ...changes, logo });
    }),
  ];
}
