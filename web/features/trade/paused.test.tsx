import { describe, expect, test, vi } from 'vitest';
import {
  aMarket,
  answer,
  aPosition,
  aUser,
  inDays,
  renderUi,
  screen,
  seeText,
  setViewportWidth,
} from '../../testing/render.tsx';
import { MarketPage } from '../market/MarketPage.tsx';
import { BetDialog } from './bet/BetDialog.tsx';
import { SellDialog } from './SellDialog.tsx';
import { StopSheet } from './stops/StopSheet.tsx';
import { serveGame } from './testing/venue.tsx';

const request = { kind: 'bet', marketId: 'market-1', outcomeId: 'yes', position: 'yes' } as const;

const PRESENTATIONS = {
  panel: <MarketPage />,
  sheet: <MarketPage />,
  'bet dialog': <BetDialog open request={request} />,
  'team dialog': <BetDialog open request={request} />,
  'sell dialog': <SellDialog held={aPosition()} onClose={vi.fn()} />,
  'stop sheet': <StopSheet open held={aPosition()} onClose={vi.fn()} />,
};

describe.for(Object.entries(PRESENTATIONS))('in place of the %s', ([presentation, ui]) => {
  test.for([
    ['under review', { copyTakenAt: inDays(-1) }, /Paused after a restore Hunch was restored/],
    ['halted', null, /Trading is paused/],
  ] as const)('a market that is %s says so', async ([, review, explanation]) => {
    const market = aMarket({ halted: true, review });
    if (presentation === 'team dialog') serveGame(market);
    if (presentation === 'sheet') setViewportWidth(390);
    answer({ 'GET /api/markets/:marketId': market });
    renderUi(ui, { as: aUser(), path: '/market/market-1', route: '/market/:id' });
    await seeText(explanation);
    expect(screen.queryByText(/^(Buy|Bet|Confirm|Set)\b/, { selector: 'button' })).toBeNull();
  });
});
