import { useState } from 'react';
import { Link, useLocation, useSearchParams } from 'react-router-dom';
import { expect, test } from 'vitest';
import { renderUi, screen, seeText, waitFor } from '../../testing/render.tsx';
import { watchBackButton } from './backButton.ts';
import { Sheet } from './Sheet.tsx';

function Screen({ dismissible = true }) {
  const { pathname, search } = useLocation();
  const [, setParams] = useSearchParams();
  const [depth, setDepth] = useState(0);
  const sheet = (level: number) => ({ open: depth >= level, onClose: () => setDepth(level - 1) });
  return (
    <>
      At {pathname + search} with {depth} open.
      <Link to="/a">To a</Link>
      <Link to="/b" onClick={() => setDepth(0)}>
        To b
      </Link>
      <button onClick={() => setDepth(depth + 1)}>Open</button>
      <button onClick={() => setDepth(depth - 1)}>Shut</button>
      <button onClick={() => setParams({ tab: '2' }, { replace: true })}>Tab</button>
      <Sheet {...sheet(1)} title="First" dismissible={dismissible}>
        One
      </Sheet>
      <Sheet {...sheet(2)} title="Second">
        Two
      </Sheet>
    </>
  );
}

let onTraversal = (): void => undefined;
// Before the app's own listener, which keeps some traversals to itself.
addEventListener('popstate', () => onTraversal(), { capture: true });

async function start(ui = <Screen />) {
  watchBackButton();
  renderUi(ui, { path: '/home' });
  // Not a user's click, which outside a sheet would close it.
  const press = async (name: string, then: string) => {
    screen.getByText(name).click();
    await seeText(then);
  };
  const go = async (delta: number, then: string) => {
    history.go(delta);
    await new Promise<void>((resolve) => (onTraversal = resolve));
    await waitFor(() => expect(history.state).not.toMatchObject({ buffer: expect.any(Number) }));
    await seeText(then);
  };
  await press('To a', 'At /a with 0');
  return { press, go };
}

test('Back closes the sheets from the top, keeps the address, and only then leaves', async () => {
  const { press, go } = await start();
  await press('Open', 'with 1');
  await press('Tab', 'At /a?tab=2');
  await press('Open', 'with 2');
  await go(-1, 'At /a?tab=2 with 1');
  await go(-1, 'At /a?tab=2 with 0');
  await go(-1, 'At /home');
  await go(1, 'At /a?tab=2 with 0');
});

test('sheets that were shut by hand, or by a link, cost no press of Back', async () => {
  const { press, go } = await start();
  await press('Open', 'with 1');
  await press('Shut', 'with 0');
  await press('Open', 'with 1');
  await press('To b', 'At /b with 0');
  await go(-1, 'At /a with 0');
  await go(-1, 'At /home');
});

test('a sheet that must not be lost outlasts Back', async () => {
  const { press, go } = await start(<Screen dismissible={false} />);
  await press('Open', 'with 1');
  await go(-1, 'At /a with 1');
  await go(-1, 'At /a with 1');
  await press('Shut', 'with 0');
  await go(-1, 'At /home');
});
