import { act } from '@testing-library/react';
import { Link } from 'react-router-dom';
import { expect, test, vi } from 'vitest';
import { renderUi, screen } from '../../testing/render.tsx';
import { SlowScreen } from '../../testing/SlowScreen.tsx';
import { useSearchBox } from './useSearchBox.ts';

function Screen() {
  const { text, type } = useSearchBox();
  return (
    <>
      <button onClick={() => type('bitc')}>Type</button>
      <Link to="/market/bitcoin">Bitcoin</Link>
      <output>{text}</output>
    </>
  );
}

test.each([
  ['before the typing has paused', 0],
  ['while the results are loading', 300],
])('a market that is tapped %s stays open', async (_, afterMs) => {
  vi.useFakeTimers();
  let load = (): void => undefined;
  const loaded = new Promise<void>((resolve) => (load = resolve));
  renderUi(
    <SlowScreen loaded={loaded}>
      <Screen />
    </SlowScreen>,
  );
  async function step(action: () => void, ms: number) {
    await act(() => Promise.resolve().then(action));
    await act(() => vi.advanceTimersByTimeAsync(ms));
  }
  await step(() => screen.getByText('Type').click(), afterMs);
  await step(() => screen.getByText('Bitcoin').click(), 1_000);
  await step(load, 1_000);
  expect(location.pathname).toBe('/market/bitcoin');
  expect(screen.getByRole('status').textContent).toBe('');
});
