// A host's first day, from an empty database to an app that is installed under their own name.
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { makeOperator } from '../../api/features/identity/index.ts';
import { DAY } from '../../api/shared/time.ts';
import { openSection, shownSection } from './console-scenes.ts';
import { checkAtEveryWidth, checkScreen, PASSWORD, see, seeNo, usd, useApp } from './harness.ts';
import {
  button,
  goOffline,
  newDevice,
  title,
  whenControlled,
  whenScreenSaved,
} from './offline-scenes.ts';

const { hunch, visit } = useApp({}, 'whole');
const NAME = 'Otter Odds';
const LOGO = Buffer.from(
  '<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 8 8"><circle cx="4" cy="4" r="3" fill="none" stroke="#b45309"/><circle cx="5" cy="3.5" r="1" fill="#0e7490"/></svg>',
);
const HOST = 'host@otter.example';

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const logo = (page: Page, name: string) => page.getByRole('banner').getByRole('img', { name });

async function signUp(page: Page, email: string) {
  await field(page, 'Email').fill(email);
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Create Account').click();
  await seeNo(page.getByRole('dialog', { name: 'Create Your Account' }));
}

async function confirm(page: Page, submitLabel: string) {
  const sheet = page.getByRole('dialog');
  await sheet.getByRole('textbox', { name: 'Reason' }).fill('Opening day');
  await button(sheet, submitLabel).click();
  await seeNo(sheet);
}

async function chooseLook(page: Page) {
  await page.getByRole('link', { name: 'Choose the look' }).click();
  await field(page, 'Name').fill(NAME);
  await field(page, 'Headline').fill('Know the river? Call it first.');
  await field(page, 'Logo').setInputFiles({
    name: 'logo.png',
    mimeType: 'image/png',
    buffer: await sharp(LOGO).png().toBuffer(),
  });
  await see(button(page, 'Remove: Logo'));
  await button(page, 'Amber').click();
  await button(page, 'Add a link').click();
  await field(page, 'Label 1').fill('Help');
  await field(page, 'Address 1').fill('otter.example/help');
  await field(page, 'Reason').fill('Opening day');
  await button(page, 'Save look').click();
  await see(logo(page, NAME));
  await expect.poll(() => page.title()).toBe(`Operator console · ${NAME}`);
  await page.evaluate(() => scrollTo(0, 0));
  await checkAtEveryWidth(page, 'venue look');
}

async function writeLegalPages(page: Page) {
  await openSection(page, 'Legal pages');
  await button(page, 'Edit').first().click();
  await expect.poll(() => field(page, 'Text').inputValue()).toContain(`This site is ${NAME}`);
  await field(page, 'Text').fill('# House rules\n\nMembers only.');
  await checkScreen(page, 'venue legal editor');
  await confirm(page, 'Publish');
  await see(shownSection(page), 'Your text');
  for (const left of [1, 0]) {
    await button(page, 'Approve').first().click();
    await confirm(page, 'Use the standard text');
    await expect.poll(() => button(page, 'Approve').count()).toBe(left);
  }
}

async function importMarkets(page: Page) {
  const rows = Array.from(
    { length: 100 },
    (_, index) =>
      `Will crew ${index + 1} win its heat?,As the umpire rules.,sports,${hunch.timeIn(30 * DAY)},10`,
  );
  const buffer = Buffer.from(['title,rules,category,end_date,liquidity', ...rows].join('\r\n'));
  await openSection(page, 'Checklist');
  await page.getByRole('link', { name: 'Import a spreadsheet' }).click();
  await field(page, 'Spreadsheet').setInputFiles({
    name: 'regatta.csv',
    mimeType: 'text/csv',
    buffer,
  });
  await button(page, 'Open 100 markets').click();
  await confirm(page, 'Open for $1,000.00');
  await see(shownSection(page), 'Opened 100 markets');
}

/** Answers with the invitation's code. */
async function closeTheDoors(page: Page) {
  await openSection(page, 'Invitations');
  await button(page, 'Require invitations').click();
  await confirm(page, 'Require invitations');
  await button(page, 'New invitation').click();
  await field(page, 'What it is for').fill('The rowing club');
  await field(page, 'Sign-ups').fill('2,000');
  await button(page, 'Make invitation').click();
  await see(shownSection(page), /Sign-up is by invitation.*0 of 2,000 used/s);
  await checkScreen(page, 'venue invitations');
  return shownSection(page)
    .getByText(/^\w{5}-\w{5}$/)
    .innerText();
}

/** Reloads, and answers with every name and accent that any frame showed until it was drawn. */
async function looksShownAtLaunch(page: Page) {
  await page.addInitScript(() => {
    const shown = new Set<string>();
    Object.assign(window, { shown });
    function note() {
      const accent = document.documentElement.style.getPropertyValue('--accent-solid-light');
      // Until the page's last script has run, there is nothing in it to see.
      if (document.readyState !== 'loading')
        shown.add(`${document.title.split(' · ').at(-1)!} ${accent.trim()}`);
      requestAnimationFrame(note);
    }
    requestAnimationFrame(note);
  });
  await page.reload();
  await see(title(page));
  return page.evaluate(() => [...(window as unknown as { shown: Set<string> }).shown]);
}

test('a host brands and fills an empty venue in the console, and a guest installs it', async () => {
  const host = await hunch.signUp({ email: HOST, cash: usd(1_000) });
  await makeOperator(hunch.deps.db, HOST);
  const page = await visit('/operator', { as: host });
  await page.getByRole('link', { name: 'Open the checklist' }).click();
  await see(shownSection(page), '0 of 6 done');
  await checkAtEveryWidth(page, 'venue checklist');

  await chooseLook(page);
  await importMarkets(page);
  await writeLegalPages(page);
  const code = await closeTheDoors(page);
  await openSection(page, 'Checklist');
  await see(shownSection(page), /3 of 6 done.*100 markets open/s);

  const guest = await (await newDevice(hunch, 'whole')).start('/');
  await see(title(guest), /Know the river\?\s*Call it first\./);
  await see(guest.getByRole('contentinfo').getByRole('link', { name: 'Help' }));
  await see(guest.getByText(/^Will crew \d+ win/).first());
  await checkAtEveryWidth(guest, 'venue landing');
  expect(await guest.locator('body').innerText()).not.toMatch(/hunch/i);
  await whenControlled(guest);
  await guest.goto(`/?invite=${code}`);
  await expect.poll(() => field(guest, 'Invitation code').inputValue()).toBe(code);
  await checkScreen(guest, 'venue sign-up');
  await signUp(guest, 'guest@otter.example');

  const browser = await guest.context().newCDPSession(guest);
  const installedName = async () =>
    (JSON.parse((await browser.send('Page.getAppManifest')).data!) as { name: string }).name;
  expect(await browser.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  expect(await installedName()).toBe(NAME);
  await guest.goto('/');
  await whenScreenSaved(guest, NAME);

  // The service worker keeps a page with the first look, for as long as this release lasts.
  await openSection(page, 'Name and look');
  await field(page, 'Name').fill('Heron Hall');
  await button(page, 'Blue').click();
  await field(page, 'Reason').fill('A merger');
  await button(page, 'Save look').click();
  await see(logo(page, 'Heron Hall'));
  await guest.reload();
  await see(logo(guest, 'Heron Hall'));
  expect(await installedName()).toBe('Heron Hall');

  await page.close();
  await goOffline(hunch, guest);
  expect(await looksShownAtLaunch(guest)).toEqual(['Heron Hall #2563eb']);
  await see(guest.getByText('Heron Hall is offline.'));
  const mark = logo(guest, 'Heron Hall').locator('img');
  expect(await mark.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
}, 240_000);
