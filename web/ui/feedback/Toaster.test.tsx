import { act } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { renderUi, screen, toastText, waitFor } from '../../testing/render.tsx';
import { toast } from './toast.ts';

const pass = (ms: number) => act(() => vi.advanceTimersByTimeAsync(ms));

test('a new toast replaces the one before at once', async () => {
  renderUi(null);
  toast.error({ title: 'First', description: 'It failed.' });
  await screen.findByText('It failed.');
  toast.success({ title: 'Second' });
  await screen.findByText('Second');
  expect(toastText()).toBe('Second');
});

test.each([
  [undefined, 5_000],
  [2_000, 2_000],
])('a toast given %s ms lasts %d ms', async (durationMs, lasts) => {
  renderUi(null);
  vi.useFakeTimers();
  toast.success({ title: 'Saved', durationMs });
  await pass(0);
  await pass(lasts - 100);
  expect(screen.getByRole('status').dataset.state).toBe('open');
  await pass(200);
  await pass(300);
  expect(toastText()).toBe('');
});

test('a swipe to the right dismisses a toast, and a nudge or a swipe to the left does not', async () => {
  const user = renderUi(null);
  toast.info({ title: 'Hello', durationMs: Infinity });
  const shown = await screen.findByRole('status');
  shown.setPointerCapture = vi.fn();
  async function swipe(pixels: number) {
    await user.pointer([
      { keys: '[TouchA>]', target: shown, coords: { clientX: 100 } },
      { pointerName: 'TouchA', coords: { clientX: 100 + pixels } },
      { keys: '[/TouchA]' },
    ]);
  }
  await swipe(20);
  await swipe(-90);
  expect(shown.dataset.state).toBe('open');
  await swipe(90);
  await waitFor(() => expect(toastText()).toBe(''));
});

test('dismissing errors leaves good news, which its button dismisses', async () => {
  const user = renderUi(null);
  toast.success({ title: 'Saved', durationMs: Infinity });
  toast.dismiss('error');
  await user.click(await screen.findByRole('button', { name: 'Dismiss' }));
  await waitFor(() => expect(toastText()).toBe(''));
});
