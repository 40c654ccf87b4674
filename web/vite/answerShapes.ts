import { createHash } from 'node:crypto';
import { z } from 'zod';
import { endpoints } from '../../api/shared/endpoints/index.ts';

/** Changes when the shape of any answer that a trader reads does, and with it the cache's version. */
export function hashOfAnswerShapes(): string {
  const shapes = Object.values(endpoints)
    .filter(({ route, access }) => route.startsWith('GET') && access !== 'operator')
    .map(({ output }) => z.toJSONSchema(output, { unrepresentable: 'any' }));
  return createHash('sha256').update(JSON.stringify(shapes)).digest('hex').slice(0, 12);
}
