import type { Middleware } from 'koa';
import type { Connection } from 'mongoose';
import { readImage } from '../../platform/images/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { IMAGE_PATH } from '../../shared/images.ts';

/** Not for ever, so that a picture which an operator removes also leaves a proxy's cache. */
const FOR_A_DAY = 'public, max-age=86400';

export function serveImages(db: Connection): Middleware {
  return async (ctx, next) => {
    const id = IMAGE_PATH.exec(ctx.path)?.[1];
    if (id === undefined) {
      await next();
      return;
    }
    const bytes = await readImage(db, id);
    if (!bytes) throw new HunchError('not_found', 'No such picture');
    ctx.set('Cache-Control', FOR_A_DAY);
    ctx.type = 'webp';
    ctx.body = bytes;
  };
}
