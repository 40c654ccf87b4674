import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseSignInMessageText } from '@solana/wallet-standard-util';
import { Keypair } from '@solana/web3.js';
import { wcagContrast } from 'culori';
import sharp from 'sharp';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { deleteImage } from '../../platform/images/index.ts';
import type { Input } from '../../shared/client/http.ts';
import { STANDARD_LOOK } from '../../shared/venue/look.ts';
import { PASSWORD, refusal, useHunch, type TestHunch } from '../../testing/hunch.ts';
import { useMailbox } from '../../testing/mailbox.ts';

// The app's own page, manifest and icons, with no build.
const webRoot = mkdtempSync(join(tmpdir(), 'hunch-web-'));
const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
cpSync(inProject('web/public'), webRoot, { recursive: true });
cpSync(inProject('web/index.html'), join(webRoot, 'index.html'));
cpSync(inProject('manifest.webmanifest'), join(webRoot, 'manifest.webmanifest'));
afterAll(() => rmSync(webRoot, { recursive: true }));

const mailbox = useMailbox();
const hunch = useHunch({ webRoot, env: mailbox.env });

type Changes = Omit<Input<'PUT /api/operator/venue'>, 'reason'>;
const setLook = async (changes: Changes) =>
  (await hunch.operator()).call('PUT /api/operator/venue', { ...changes, reason: 'Our own' });
const get = (path: string, server: TestHunch = hunch) => server.visitor.fetch(path);
const textAt = async (path: string, server?: TestHunch) => (await get(path, server)).text();
const pictureAt = async (path: string) => sharp(await (await get(path)).arrayBuffer());

async function pixelAt(path: string, left: number, top: number) {
  const pixel = (await pictureAt(path)).extract({ left, top, width: 1, height: 1 });
  return `#${(await pixel.ensureAlpha().raw().toBuffer()).toString('hex')}`;
}

const STANDARD = { name: 'Hunch', headline: null, accent: null, logoId: null, links: [] };
beforeEach(async () => {
  await setLook(STANDARD);
});

test('a look reaches the site, the pages and the manifest of every process at once', async () => {
  const sibling = await hunch.sibling({ webRoot });
  const before = await get('/', sibling);
  const standard = await before.text();
  const look = await setLook({ name: 'Otter Odds', headline: 'Call it first', accent: '#0f766e' });

  expect(await sibling.visitor.call('GET /api/site')).toMatchObject(look);
  for (const path of ['/', '/portfolio', '/index.html']) {
    const page = await textAt(path, sibling);
    expect(page).toContain('<title>Otter Odds</title>');
    expect(page).toContain('--accent-solid-light:#0f766e;');
    expect(page).toContain(`/icons/apple-touch-180.png?look=${look.lookVersion}"`);
    expect(page).toContain(`/favicon.svg?look=${look.lookVersion}"`);
    expect(page).not.toContain('Hunch');
  }
  expect(await textAt('/')).toMatch(/og:site_name" content="Otter Odds[^]*content="Call it first/);
  const policy = 'Content-Security-Policy';
  expect((await get('/', sibling)).headers.get(policy)).toBe(before.headers.get(policy));

  const manifest = await (await get('/manifest.webmanifest', sibling)).json();
  expect(manifest).toMatchObject({ id: '/', name: 'Otter Odds', description: 'Call it first' });
  expect(manifest).not.toHaveProperty('screenshots');

  expect(await setLook(STANDARD)).toEqual(STANDARD_LOOK);
  expect(await textAt('/', sibling)).toBe(standard);
  expect(await (await get('/manifest.webmanifest')).json()).toHaveProperty('screenshots');
});

test("the host's words stay text", async () => {
  await setLook({ name: '</title><b>$& *A*', headline: '"><script>$1</script>' });
  const page = await textAt('/');
  expect(page).toContain('<title>&#60;/title&#62;&#60;b&#62;$&#38; *A*</title>');
  expect(page).not.toMatch(/<b>|<script>\$/);
  const { markdown } = await hunch.visitor.call('GET /api/pages/:name', { name: 'terms' });
  expect(markdown).toContain(String.raw`This site is \</title\>\<b\>$& \*A\*,`);
  expect(markdown).not.toContain('Hunch');
});

test('what people type is tidied, what is left out stays, and nonsense is refused', async () => {
  const links = [
    { label: 'Help', url: 'otter.example/help' },
    { label: 'Write to us', url: 'hi@otter.example' },
  ];
  await setLook({ name: 'Otter', accent: ' F80 ', links });
  expect(await setLook({ name: ' Otter\n\u202eOdds ', headline: '' })).toMatchObject({
    name: 'Otter Odds',
    headline: null,
    accent: '#ff8800',
    links: [{ url: 'https://otter.example/help' }, { url: 'mailto:hi@otter.example' }],
  });

  const bad: Partial<Changes>[] = [
    { name: '\u200b' },
    { name: 'x'.repeat(41) },
    { accent: 'red;}' },
    { logoId: 'gone' },
    ...['javascript:alert(1)', '//otter.example', 'our help'].map((url) => ({
      links: [{ label: 'Help', url }],
    })),
  ];
  for (const changes of bad) {
    expect((await refusal(setLook({ name: 'Otter', ...changes }))).code).toBe('invalid');
  }
});

test.each(['Otter Odds', 'Жребий', '予想市場'])(
  'the icons of %s are in its accent',
  async (name) => {
    const { palette } = await setLook({ name, accent: '#e8590c' });
    const [fill, ink] = [`${palette!.solid[1]}ff`, palette!.contrast[1]];
    const { icons } = (await (await get('/manifest.webmanifest')).json()) as {
      icons: { src: string; sizes: string }[];
    };
    for (const { src, sizes } of icons) {
      const { width, height } = await (await pictureAt(src)).metadata();
      expect(`${width}x${height}`).toBe(sizes);
    }
    expect(await pixelAt('/icons/icon-512.png', 0, 0)).toMatch(/00$/);
    expect(await pixelAt('/icons/icon-512.png', 256, 10)).toBe(fill);
    expect(await pixelAt('/icons/maskable-512.png', 0, 0)).toBe(fill);
    expect(await pixelAt('/icons/apple-touch-180.png', 0, 0)).toBe(fill);
    const square = await (await pictureAt('/icons/apple-touch-180.png')).raw().toBuffer();
    expect(square.includes(Buffer.from(ink.slice(1), 'hex'))).toBe(true);
  },
);

test.each([
  ['a dark logo on nothing', '<circle cx="200" cy="100" r="90" fill="#102030"/>', '#ffffff'],
  ['a light logo on nothing', '<circle cx="200" cy="100" r="90" fill="#ffffff"/>', '#0b0d13'],
  [
    'a logo on its own colour',
    '<path d="M0 0h400v200H0" fill="#000"/><circle cx="200" cy="100" r="50" fill="#fff"/>',
    '#000000',
  ],
])('%s fills an icon, and can be seen on it', async (_kind, shapes, background) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200">${shapes}</svg>`;
  const data = (await sharp(Buffer.from(svg)).png().toBuffer()).toString('base64');
  const { id } = await (await hunch.operator()).call('POST /api/images', { data, shape: 'whole' });
  const { logoUrl } = await setLook({ name: 'Otter', logoId: id });
  expect(logoUrl).toMatch(/^data:image\/webp;base64,.{1,4000}$/);

  await deleteImage(hunch.deps.db, id);
  expect(await setLook({ name: 'Heron' })).toMatchObject({ logoUrl });
  const at = (place: number) => pixelAt('/icons/maskable-512.png', place, place);
  expect(await at(0)).toBe(`${background}ff`);
  expect(wcagContrast(await at(256), background)).toBeGreaterThan(10);
});

test('mail and an authenticator carry the name, and no trader can take it as a handle', async () => {
  await setLook({ name: 'Otter: "Odds"' });
  const trader = await hunch.signUp();
  expect(await mailbox.take(trader.user.email, /^Verify/)).toMatchObject({
    from: 'hello@hunch.example',
    senderName: 'Otter: "Odds"',
    subject: 'Verify your email for Otter: "Odds"',
  });
  const { uri } = await trader.call('POST /api/user/two-factor/setup', { password: PASSWORD });
  expect(new URL(uri).searchParams.get('issuer')).toBe('Otter "Odds" practice');
  const taken = await refusal(trader.call('PATCH /api/user', { handle: 'otter-odds' }));
  expect(taken.explanation).toContain('reserved');
});

test.each([
  ['Café Otter', 'Cafe Otter'],
  ['予想市場', '127.0.0.1'],
])('a wallet can still read the sign-in message of %s', async (name, spelt) => {
  await setLook({ name });
  const walletAddress = Keypair.generate().publicKey.toBase58();
  const { message } = await hunch.visitor.call('POST /api/auth/wallet/challenge', {
    walletAddress,
  });
  expect(parseSignInMessageText(message)!.statement).toContain(`Sign in to the ${spelt}`);
});
