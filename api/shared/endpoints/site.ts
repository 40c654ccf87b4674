import { z } from 'zod';
import { MAIL_DELIVERIES } from '../accounts/account-safety.ts';
import { FREEZE_CAUSES } from '../controls.ts';
import { CLUSTERS } from '../custody/clusters.ts';
import { COINS } from '../markets/coins.ts';
import { SIGN_UP_MODES } from '../venue/invitations.ts';
import { listedCategoryView } from './categories.ts';
import { endpoint } from './endpoint.ts';
import { decimal, nothing, resourceId } from './fields.ts';
import { lookView } from './venue.ts';

export const siteView = z.object({
  ...lookView.shape,
  cluster: z.enum(CLUSTERS),
  socialUrl: z.string().nullable(),
  onRampUrl: z.string().nullable(),
  /** Whose page `POST /api/onramp` links to. */
  onRamp: z.enum(['moonpay', 'practice']).nullable(),
  signUp: z.enum(SIGN_UP_MODES),
  /** Who may create a market. */
  marketCreators: z.enum(['everyone', 'operators']),
  categories: z.array(listedCategoryView),
  /** The coins that have price markets. */
  priceCoins: z.array(z.enum(COINS)),
  disputeSeconds: z.number(),
  feeRate: decimal.describe('Of the markets that open from now on'),
  highestFeeRate: decimal.describe('Of those, and of every market that trades'),
  rewards: z.object({ making: z.boolean(), referrals: z.boolean() }).describe('Which are on offer'),
  /** How long a provision stays in its pool after its notice. */
  liquidityNoticeSeconds: z.number(),
  /** How long an operator's ruling waits before it pays. */
  rulingSeconds: z.number(),
  /** How long a stop's trigger must hold before it sells. */
  stopHoldSeconds: z.number(),
  /** How a link to reset a password or verify an address reaches its reader. */
  mail: z.enum(MAIL_DELIVERIES),
  /** The mail server is failing, and e-mails wait for a retry. */
  mailDelayed: z.boolean(),
  passkeyOrigin: z.string().nullable().describe('The origin at which passkeys work, if any'),
  /** Withdrawals above this in a day wait for an operator. */
  withdrawalReviewAbove: z.string().nullable(),
  /** Trading is paused in every market, by an operator or by a freeze. */
  tradingHalted: z.boolean(),
  /** Why Hunch has stopped trading and withdrawals by itself, if it has. */
  freeze: z.enum(FREEZE_CAUSES).nullable(),
  blockedCountry: z.string().nullable().describe("The caller's country, if the host blocks it"),
});

export const siteEndpoints = {
  health: endpoint({
    route: 'GET /api/health',
    access: 'public',
    summary: 'Answers 200 once Hunch is ready to serve',
    input: nothing,
    output: z.object({ status: z.literal('ok') }),
    rateLimit: 'none',
    noStore: true,
  }),
  ready: endpoint({
    route: 'GET /api/ready',
    access: 'public',
    summary: 'Answers 200 while this process should be sent traffic',
    input: nothing,
    output: z.object({ status: z.literal('ready') }),
    rateLimit: 'none',
    noStore: true,
  }),
  site: endpoint({
    route: 'GET /api/site',
    access: 'public',
    summary: 'The settings that the app shows',
    input: nothing,
    output: siteView,
  }),
  legalPage: endpoint({
    route: 'GET /api/pages/:name',
    access: 'public',
    summary: 'The `terms`, `privacy` or `risk` page, as Markdown',
    input: z.object({ name: resourceId }),
    output: z.object({ markdown: z.string() }),
  }),
};
