// Browsers allow passkeys at `localhost` and not at 127.0.0.1, where the tests' Hunch listens.
import type { Page } from 'playwright-core';
import { Agent } from '../../api/testing/hunch.ts';

export const localhostOf = ({ url }: { url: string }) => url.replace('127.0.0.1', 'localhost');

/** The same session, calling Hunch by that name. */
export function atLocalhost(agent: Agent): Agent {
  const twin = new Agent({ url: localhostOf(agent.server) });
  for (const [name, value] of agent.cookies) twin.cookies.set(name, value);
  return twin;
}

/** Chromium's virtual authenticator, as a phone's own that its owner always unlocks. */
export async function addAuthenticator(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('WebAuthn.enable');
  const { authenticatorId } = await devTools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      ...{ protocol: 'ctap2', transport: 'internal' },
      ...{ hasResidentKey: true, hasUserVerification: true, isUserVerified: true },
    },
  });
  return {
    unlocks: (isUserVerified: boolean) =>
      devTools.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified }),
  };
}
