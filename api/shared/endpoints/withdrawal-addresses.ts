import { z } from 'zod';
import { MAX_LENGTH } from '../limits.ts';
import { bothFactors } from './accounts.ts';
import { endpoint } from './endpoint.ts';
import { decimal, nothing, requiredVisibleText, solanaAddress, timestamp } from './fields.ts';

const anAddress = z.object({ address: solanaAddress });

export const savedAddressView = z.object({
  address: z.string(),
  label: z.string(),
  payableAt: timestamp.nullable().describe('A withdrawal to it is held until then'),
});

export const checkedAddressView = savedAddressView.extend({
  accountFee: decimal.describe(
    'What a withdrawal to it now costs on top of its amount, to open its USDC account',
  ),
  problem: z.string().nullable().describe('Why a withdrawal to it would now be refused'),
});

export const withdrawalAddressEndpoints = {
  saveWithdrawalAddress: endpoint({
    route: 'POST /api/user/withdrawal-addresses',
    access: 'user',
    summary: "Save an address to withdraw to, such as an exchange's. Saving it again renames it",
    input: anAddress.extend({
      label: requiredVisibleText(MAX_LENGTH.addressLabel),
      ...bothFactors,
    }),
    output: checkedAddressView,
    rateLimit: 'credentials',
  }),
  listWithdrawalAddresses: endpoint({
    route: 'GET /api/user/withdrawal-addresses',
    access: 'user',
    summary: "The account's saved addresses",
    input: nothing,
    output: z.array(savedAddressView),
  }),
  checkWithdrawalAddress: endpoint({
    route: 'GET /api/user/withdrawal-addresses/:address',
    access: 'user',
    summary: 'A saved address, and what a withdrawal to it would cost',
    input: anAddress,
    output: checkedAddressView,
    rateLimit: 'chain',
  }),
  removeWithdrawalAddress: endpoint({
    route: 'DELETE /api/user/withdrawal-addresses/:address',
    access: 'user',
    summary: 'Remove a saved address. A withdrawal to it that is held returns to cash',
    input: anAddress,
    output: z.null(),
    rateLimit: 'writes',
  }),
};
