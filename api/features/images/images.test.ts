import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { removeUnusedUploads } from '../../platform/images/index.ts';
import { DAY } from '../../shared/time.ts';
import { backUp, putBack } from '../../testing/backups.ts';
import { usd, useHunch, type Trader } from '../../testing/hunch.ts';
import { shownByMarkets } from './market-images.ts';

const hunch = useHunch();
const SET = 'PATCH /api/markets/:marketId/images';

const plain = (background: string, width = 60, height = 30) =>
  sharp({ create: { width, height, channels: 3, background } });
const send = (trader: Trader, file: Buffer, shape?: 'whole') =>
  trader.call('POST /api/images', { data: file.toString('base64'), shape });
const upload = async (trader: Trader, color: string) =>
  send(trader, await plain(color).png().toBuffer());
const statusOf = async ({ url }: { url: string }) => (await fetch(hunch.url + url)).status;
const bytesOf = async ({ url }: { url: string }) =>
  Buffer.from(await (await fetch(hunch.url + url)).arrayBuffer());

test('a photo comes back upright, as WebP, without its metadata', async () => {
  const ann = await hunch.signUp();
  const photo = plain('red').withExif({ IFD0: { Copyright: 'At home' } });
  const file = await photo.withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const image = await send(ann, file, 'whole');
  const stored = await sharp(await bytesOf(image)).metadata();
  expect(stored).toMatchObject({ format: 'webp', width: 256, height: 512 });
  expect([stored.exif, stored.orientation]).toEqual([undefined, undefined]);
  expect(await send(ann, file, 'whole')).toEqual(image);
});

test('a file that is no picture, is cut short or is too large is refused with the cause', async () => {
  const ann = await hunch.signUp();
  const whole = await plain('red', 600, 600).png().toBuffer();
  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  for (const file of [Buffer.alloc(0), Buffer.from('text'), svg, whole.subarray(0, 900)]) {
    await expect(send(ann, file)).rejects.toThrow('400: This is not a whole JPEG');
  }
  const huge = await plain('red', 5_100, 5_000).png({ compressionLevel: 1 }).toBuffer();
  await expect(send(ann, huge)).rejects.toThrow('25 megapixels');
  await expect(send(ann, Buffer.alloc(4.2e6))).rejects.toThrow('at most 4 MB');
});

test('every listed format is taken, and a drawing is refused before anything parses it', async () => {
  const ann = await hunch.signUp();
  const parse = vi.spyOn(sharp.prototype as { metadata: () => unknown }, 'metadata');
  onTestFinished(() => parse.mockRestore());
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  for (const file of [Buffer.from(svg), gzipSync(svg), Buffer.from(`<!--ftypavif-->${svg}`)]) {
    await expect(send(ann, file)).rejects.toThrow('400: This is not a whole JPEG');
  }
  expect(parse).not.toHaveBeenCalled();

  for (const format of ['jpeg', 'png', 'webp', 'avif', 'gif'] as const) {
    const image = await send(ann, await plain('red').toFormat(format).toBuffer());
    expect(await statusOf(image)).toBe(200);
  }
  expect(parse).toHaveBeenCalled();
});

test('a creator cannot swap pictures under an order or a holder, and an operator can take them down', async () => {
  const [ann, bob, operator] = await Promise.all([
    hunch.signUp({ cash: usd(2_000) }),
    hunch.signUp({ cash: usd(100) }),
    hunch.operator(),
  ]);
  const market = await ann.createMarket();
  const marketId = market.id;
  const [red, blue] = [await upload(ann, 'red'), await upload(ann, 'blue')];
  const set = (by: Trader, imageId: string | null, outcome?: string, reason?: string) =>
    by.call(SET, { marketId, images: [{ outcome, imageId }], reason });

  await expect(set(bob, (await upload(bob, 'red')).id)).rejects.toThrow('403');
  await expect(set(ann, (await upload(bob, 'red')).id)).rejects.toThrow('not among your uploads');
  const changed = await set(ann, red.id, 'yes');
  expect(changed.outcomes.map(({ imageUrl }) => imageUrl)).toEqual([red.url, undefined]);
  await expect(bob.buy(market, { amount: 5, marketVersion: 1 })).rejects.toThrow('has changed');
  await bob.buy(changed, { amount: 5, marketVersion: 2 });

  for (const outcome of ['yes', 'no']) {
    await expect(set(ann, blue.id, outcome)).rejects.toThrow('only an operator');
  }
  expect((await set(ann, blue.id)).imageUrl).toBe(blue.url);
  await expect(set(ann, red.id)).rejects.toThrow('only an operator');

  await expect(set(operator, null)).rejects.toThrow('Give a reason');
  expect(await set(operator, null, undefined, 'Rude')).toMatchObject({
    imageUrl: null,
    version: 2,
  });
  expect(await statusOf(blue)).toBe(404);
  await expect(set(ann, (await upload(ann, 'blue')).id)).rejects.toThrow('only an operator');
  const [last] = await bob.call('GET /api/markets/:marketId/changes', { marketId });
  expect(last).toMatchObject({ field: 'images', to: 'Removed for the market', reason: 'Rude' });
});

test('an unused upload goes after a day, and one that is shown outlasts a restore', async () => {
  const ann = await hunch.signUp({ cash: usd(2_000) });
  const [own, ofOutcome, unused] = await Promise.all(
    ['red', 'green', 'blue'].map((color) => upload(ann, color)),
  );
  const outcomes = [{ name: 'Ann' }, { name: 'Bob', imageId: ofOutcome!.id }];
  await expect(ann.createMarket({ imageId: 'unknown' })).rejects.toThrow('not among your uploads');
  expect(await ann.createMarket({ imageId: own!.id, outcomes })).toMatchObject({
    version: 1,
    imageUrl: own!.url,
    outcomes: [{}, { imageUrl: ofOutcome!.url }],
  });
  const { db, now } = hunch.deps;
  const statusesAfter = async (wait: number) => {
    await removeUnusedUploads(db, now() + wait, (ids) => shownByMarkets(db, ids));
    return Promise.all([own!, ofOutcome!, unused!].map(statusOf));
  };
  expect(await statusesAfter(DAY / 2)).toEqual([200, 200, 200]);
  expect(await statusesAfter(DAY + 1)).toEqual([200, 200, 404]);

  const before = await bytesOf(own!);
  await putBack(hunch, await backUp(hunch));
  await hunch.start();
  expect(await bytesOf(own!)).toEqual(before);
});
