import { expect, test } from 'vitest';
import type { MarketView } from '#shared/views';
import { aMarket, answer, aUser, inDays, renderUi, screen } from '../../testing/render.tsx';
import { ResolutionPanel } from './ResolutionPanel.tsx';
import { ResolutionRules } from './ResolutionRules.tsx';
import type { Proposal } from './verdict.ts';

function proposed(proposal: Partial<Proposal>, fields: Partial<MarketView> = {}): MarketView {
  return aMarket({
    status: 'proposed',
    endDate: inDays(-1),
    proposal: {
      id: 'proposal',
      proposedBy: 'creator',
      operator: null,
      longWait: null,
      kind: 'winner',
      payouts: ['0', '1'],
      evidence: 'The gauge.',
      proposedAt: inDays(-0.5),
      windowEndsAt: inDays(0.5),
      pausedSecondsLeft: null,
      automatic: false,
      finalAt: null,
      lapsesAt: null,
      unacceptedLoss: '870',
      disputeCount: 0,
      ...proposal,
    },
    ...fields,
  });
}

const byFeed = { proposedBy: 'feed', automatic: true, unacceptedLoss: null } as const;
const { handle } = aMarket().creator;

test.each<[RegExp, MarketView]>([
  [/would lose \$870\.00 by it have yet to accept/, proposed({})],
  [/An operator trusts this creator/, proposed({ automatic: true })],
  [/it lapses and trading reopens/, proposed({ lapsesAt: inDays(2) }, { endDate: inDays(9) })],
  [/An operator has put this result on hold/, proposed(byFeed, { halted: true })],
  [/until the scores feed works again/, proposed(byFeed, { halted: true, awaitsFeed: true })],
  [
    /both made this market and ruled on it/,
    proposed({ proposedBy: 'operator', operator: handle, unacceptedLoss: null }),
  ],
])('the panel says %s', async (words, market) => {
  renderUi(<ResolutionPanel market={market} />, { as: aUser() });
  expect((await screen.findByRole('region', { name: 'Result' })).textContent).toMatch(words);
});

test("the rules of an operator's market promise no window that does not open", async () => {
  const record = { stood: 0, overturned: 0, trusted: false, isOperator: true };
  answer({ 'GET /api/creators/:handle': record });
  renderUi(<ResolutionRules market={aMarket()} />);
  expect((await screen.findByText(/maker can also be its judge/)).textContent).toMatch(
    /Their ruling pays at once\.$/,
  );
});
