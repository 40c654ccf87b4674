import { expect, test } from 'vitest';
import { NodeRefusal } from './rpc.ts';
import { explainTransferError, surelySentNothing } from './transferErrors.ts';

const simulated = (cause: string) => new NodeRefusal(`Transaction simulation failed: ${cause}`);

test.each([
  [{ code: 4001, message: 'User rejected the request.' }, 'Transaction was canceled by user.'],
  [simulated('Error processing Instruction 2: custom program error: 0x1'), 'You need 2.5 USDC'],
  [simulated('Error processing Instruction 2: custom program error: 0x11'), 'USDC transfer failed'],
  [simulated('Insufficient funds for fee'), 'needs a little SOL'],
  [simulated('Attempt to debit an account but found no record of a prior credit.'), 'little SOL'],
  [new Error('Ledger device is locked'), 'USDC transfer failed: Ledger device is locked'],
])('explains %o', (error, message) => {
  expect(explainTransferError(error, 2_500_000n)).toContain(message);
});

test('only a clear refusal counts as nothing sent', () => {
  expect(surelySentNothing(simulated('Blockhash not found'))).toBe(true);
  expect(surelySentNothing({ code: -32003 })).toBe(true);
  for (const error of [
    { code: -32603 },
    { code: 4900 },
    { code: 7 },
    new TypeError('fetch'),
    null,
  ]) {
    expect(surelySentNothing(error)).toBe(false);
  }
});
