import { expect, test } from 'vitest';
import {
  answer,
  inDays,
  refusal,
  renderUi,
  screen,
  seeText,
  textOf,
} from '../../testing/render.tsx';
import { Backing } from './Backing.tsx';

const CONFIG = { cluster: 'localnet', usdcMint: 'mint', platformDepositAddresses: {} } as const;
const FROZEN = { ...CONFIG, treasuryFrozen: true } as const;

function show(onChain: string, config: typeof CONFIG | Response) {
  answer({
    'GET /api/solana/config': config,
    'GET /api/reserves/breakdown': {
      ...{ onChain, owed: '100', inFlight: '0', slot: 7, readAt: inDays(0), address: 'treasury' },
      parts: { cash: '100', reserved: '0', collateral: '0', suspense: '0', withdrawing: '0' },
      ...{ hot: onChain, unswept: '0', cold: [] },
      ledgerHead: { seq: 1, hash: 'abc' },
    },
  });
  renderUi(<Backing />);
}

test('a treasury that holds what it owes is backed in full', async () => {
  show('100', CONFIG);
  await seeText('Backed in full');
  expect(textOf(document.body)).not.toMatch(/frozen/i);
});

test.for([
  ['100', 'Frozen by the issuer'],
  ['99', 'Short by 1 USDC'],
] as const)('a frozen treasury with $%s is not', async ([onChain, verdict]) => {
  show(onChain, FROZEN);
  await seeText(verdict);
  await seeText('nothing can leave it until that is lifted');
  expect(screen.queryByText('Backed in full')).toBeNull();
});

test('no verdict is given without knowing whether the treasury is frozen', async () => {
  show('100', refusal('not_found', 'Not found'));
  await screen.findByRole('button', { name: 'Try again' });
  expect(screen.queryByText('Backed in full')).toBeNull();
});
