import { route } from '../../http/route.ts';
import { removeUnusedUploads, storeUpload } from '../../platform/images/index.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { imageUrl } from '../../shared/images.ts';
import { MINUTE } from '../../shared/time.ts';
import type { Deps, Feature } from '../deps.ts';
import { getMarketView } from '../markets/index.ts';
import { changeImages, shownByMarkets } from './market-images.ts';

export function imagesFeature(deps: Deps): Feature {
  const { db, now } = deps;
  return {
    routes: [
      route(endpoints.uploadImage, async ({ user, input: { data, shape } }) => {
        const file = Buffer.from(data, 'base64');
        const id = await storeUpload(db, file, { shape, ownerId: user.id, now: now() });
        return { id, url: imageUrl(id) };
      }),
      route(endpoints.setMarketImages, async ({ user, input }) => {
        await changeImages(deps, user.id, input);
        return getMarketView(deps, input.marketId);
      }),
    ],
    jobs: [
      {
        name: 'remove-unused-images',
        everyMs: MINUTE,
        run: () => removeUnusedUploads(db, now(), (ids) => shownByMarkets(db, ids)),
      },
    ],
  };
}
