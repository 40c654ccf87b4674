// Component tests: files named *.test.tsx, run in jsdom. They share their modules, for speed, so
// they use `answer` and `vi.stubGlobal`, and never `vi.mock`.
import createCache from '@emotion/cache';
import { CacheProvider } from '@emotion/react';
import { QueryClientProvider } from '@tanstack/react-query';
import { render, screen, waitFor } from '@testing-library/react';
import { userEvent, type UserEvent } from '@testing-library/user-event';
import type { ReactNode } from 'react';
import { BrowserRouter, Route, Routes } from 'react-router-dom';
import { expect } from 'vitest';
import type { SiteView, UserView } from '#shared/views';
import { ThemeProvider } from '../app/theme/ThemeProvider.tsx';
import { queryClient } from '../data/cache/queryClient.ts';
import { siteQuery } from '../data/queries/site.ts';
import { sessionQuery } from '../data/session/session.ts';
import { Toaster } from '../ui/feedback/Toaster.tsx';
import { answer, refusal } from './fakeApi.ts';
import { aSite } from './fixtures.ts';

export { screen, waitFor, within } from '@testing-library/react';
export { answer, callsTo, networkError, refusal } from './fakeApi.ts';
export * from './fixtures.ts';
export { setViewportWidth } from './viewport.ts';

export interface RenderOptions {
  /** Who is signed in. By default, nobody. */
  as?: UserView;
  site?: Partial<SiteView>;
  path?: string;
  /** The route's pattern, for a screen that reads its parameters. */
  route?: string;
}

/** Styles stay out of the page: jsdom has no layout, and they would slow every query by role. */
const styles = createCache({ key: 'css', container: document.createElement('div') });

/** Renders inside the app's providers, with the session and the site already read. */
export function renderUi(ui: ReactNode, options: RenderOptions = {}): UserEvent {
  const { as, path = '/', route = '*' } = options;
  const site = aSite(options.site);
  answer({
    'GET /api/auth/user': as ?? refusal('unauthorized', 'Unauthorized'),
    'GET /api/site': site,
  });
  sessionQuery.setData(undefined, as ?? null);
  siteQuery.setData(undefined, site);
  history.replaceState(null, '', path);
  render(
    <CacheProvider value={styles}>
      <ThemeProvider>
        <QueryClientProvider client={queryClient}>
          <BrowserRouter>
            <Routes>
              <Route path={route} element={ui} />
              {route !== '*' && <Route path="*" element={null} />}
            </Routes>
          </BrowserRouter>
          <Toaster />
        </QueryClientProvider>
      </ThemeProvider>
    </CacheProvider>,
  );
  return userEvent.setup({ delay: null, pointerEventsCheck: 0 });
}

/** Replaces a field's text in one step, which is much quicker than typing it. */
export async function fill(user: UserEvent, field: HTMLElement, text: string): Promise<void> {
  await user.clear(field);
  if (text !== '') await user.paste(text);
}

/** The text of the toast that is shown, for `expect.poll`. */
export const toastText = (): string =>
  screen.getByRole('region', { name: /^Notifications/, hidden: true }).textContent;

/** An element's text with a space between its parts, since jsdom has no `innerText`. */
export function textOf(element: Element): string {
  const copy = element.cloneNode(true) as Element;
  for (const part of copy.querySelectorAll('*')) {
    if (part.hasAttribute('hidden')) part.remove();
    part.before(' ');
    part.after(' ');
  }
  return copy.textContent.replace(/\s+/g, ' ').trim();
}

/** Waits until the element, by default the whole page, holds the text. */
export async function seeText(
  text: string | RegExp,
  element: Element = document.body,
): Promise<void> {
  await waitFor(() => expect(textOf(element)).toMatch(text));
}
