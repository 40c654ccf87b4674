import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { expect, test } from 'vitest';
import * as ws from 'ws';
import { frameOf } from './frames.ts';

const { Receiver } = ws as unknown as { Receiver: new () => Writable };

test.each([0, 114, 115, 65_524, 65_525, 300_000])(
  'ws reads a frame with %i of text',
  async (size) => {
    const message = { text: 'x'.repeat(size) };
    const receiver = new Receiver();
    const heard = once(receiver, 'message');

    receiver.write(frameOf(message));

    const [data, isBinary] = (await heard) as [Buffer, boolean];
    expect([JSON.parse(data.toString()), isBinary]).toEqual([message, false]);
  },
);
