import type { RequestListener } from 'node:http';
import { HunchError } from '../shared/errors.ts';
import { answerTo } from './errors.ts';

const BUSY = answerTo(
  new HunchError('unavailable', 'The server is busy. Please try again.', { retryAfterSeconds: 1 }),
);
const BODY = JSON.stringify(BUSY.body);
const HEADERS = {
  ...BUSY.headers,
  'Content-Type': 'application/json',
  'Content-Length': Buffer.byteLength(BODY),
};

/**
 * Turns new orders away while the writer has a long queue, before any work is spent on them. A flood
 * of refusals that had each been authenticated and validated would starve the orders in hand.
 * Cancels, withdrawals and reads still go through.
 */
export function shedOrders(isBusy: () => boolean, handle: RequestListener): RequestListener {
  return (request, response) => {
    if (request.method === 'POST' && request.url === '/api/orders' && isBusy()) {
      response.writeHead(BUSY.status, HEADERS).end(BODY);
    } else {
      handle(request, response);
    }
  };
}
