import { addressOf } from '../../http/client-address.ts';
import { publicOrigin } from '../../http/origin.ts';
import { route } from '../../http/route.ts';
import { endpoints } from '../../shared/endpoints/index.ts';
import { HunchError } from '../../shared/errors.ts';
import { toDecimal } from '../../shared/money.ts';
import type { Deps, Feature } from '../deps.ts';
import { moonPayUrl } from './moonpay.ts';
import { beginPurchase } from './purchase.ts';

/** Buying USDC by card or bank. What arrives is an ordinary deposit to a personal address. */
export function onRampFeature(deps: Deps): Feature {
  const { moonPay, cluster, publicUrl } = deps.settings;
  const link = route(endpoints.onRamp, async ({ user, input: { amount }, ctx }) => {
    if (!moonPay && cluster !== 'localnet') {
      throw new HunchError('not_found', 'This host has not set up payment by card or bank.');
    }
    const walletAddress = await beginPurchase(deps, user.id, amount);
    return {
      url: moonPay
        ? moonPayUrl(moonPay, { walletAddress, amount, ipAddress: addressOf(ctx.ip) })
        : `${publicOrigin(ctx, publicUrl)}/?deposit=${toDecimal(amount)}&by=card`,
    };
  });
  return { routes: [link] };
}
