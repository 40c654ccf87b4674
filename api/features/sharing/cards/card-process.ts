// The process that draws cards. It ends with its parent, or when the parent lets go of it.
import sharp from 'sharp';
import { drawPng } from './draw.ts';
import type { Element } from './elements.ts';

export type Reply = { png: Buffer } | { error: unknown };

sharp.cache(false);
sharp.concurrency(1);

process.on('message', (card: Element) => {
  void drawPng(card)
    .then(
      (png): Reply => ({ png }),
      (error: unknown): Reply => ({ error }),
    )
    .then((reply) => process.connected && process.send?.(reply));
});
