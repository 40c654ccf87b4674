import { accountEndpoints } from './accounts.ts';
import { candleEndpoints } from './candles.ts';
import { categoryEndpoints } from './categories.ts';
import { commentEndpoints } from './comments.ts';
import { consoleAccountEndpoints } from './console-accounts.ts';
import { moderationEndpoints } from './console-moderation.ts';
import { consoleMoneyEndpoints } from './console-money.ts';
import { consoleEndpoints } from './console.ts';
import { custodyEndpoints } from './custody.ts';
import { digestEndpoints } from './digest.ts';
import { discoveryEndpoints } from './discovery.ts';
import { firstRunEndpoints } from './first-run.ts';
import { fundingEndpoints } from './funding.ts';
import { homeEndpoints } from './home.ts';
import { houseEndpoints } from './house.ts';
import { imageEndpoints } from './images.ts';
import { invitationEndpoints } from './invitations.ts';
import { importEndpoints } from './import.ts';
import { keyEndpoints } from './keys.ts';
import { leaderboardEndpoints } from './leaderboard.ts';
import { liquidityEndpoints } from './liquidity.ts';
import { marketEndpoints } from './markets.ts';
import { noticeEndpoints } from './notices.ts';
import { onRampEndpoints } from './onramp.ts';
import { openApiEndpoints } from './openapi.ts';
import { orderEndpoints } from './orders.ts';
import { ownLimitEndpoints } from './own-limits.ts';
import { passkeyEndpoints } from './passkeys.ts';
import { personalDataEndpoints } from './personal-data.ts';
import { peopleEndpoints } from './people.ts';
import { portfolioEndpoints } from './portfolio.ts';
import { priceEndpoints } from './prices.ts';
import { programEndpoints } from './programs.ts';
import { recurringEndpoints } from './recurring.ts';
import { reportEndpoints } from './reports.ts';
import { reserveEndpoints } from './reserves.ts';
import { resolutionEndpoints } from './resolution.ts';
import { restoreEndpoints } from './restore.ts';
import { rewardEndpoints } from './rewards.ts';
import { securityEndpoints } from './security.ts';
import { sharingEndpoints } from './sharing.ts';
import { siteEndpoints } from './site.ts';
import { sportsEndpoints } from './sports.ts';
import { stopEndpoints } from './stops.ts';
import { supportEndpoints } from './support.ts';
import { venueEndpoints } from './venue.ts';
import { voidEndpoints } from './voids.ts';
import { watchlistEndpoints } from './watchlist.ts';
import { withdrawalAddressEndpoints } from './withdrawal-addresses.ts';
import { writeEndpoints } from './writes.ts';

/** Every route of the API. The server validates from it, and the client is typed by it. */
export const endpoints = {
  ...siteEndpoints,
  ...openApiEndpoints,
  ...writeEndpoints,
  ...accountEndpoints,
  ...securityEndpoints,
  ...passkeyEndpoints,
  ...ownLimitEndpoints,
  ...personalDataEndpoints,
  ...keyEndpoints,
  ...categoryEndpoints,
  ...importEndpoints,
  ...recurringEndpoints,
  ...discoveryEndpoints,
  ...homeEndpoints,
  ...digestEndpoints,
  ...marketEndpoints,
  ...imageEndpoints,
  ...sharingEndpoints,
  ...watchlistEndpoints,
  ...candleEndpoints,
  ...liquidityEndpoints,
  ...rewardEndpoints,
  ...resolutionEndpoints,
  ...voidEndpoints,
  ...orderEndpoints,
  ...stopEndpoints,
  ...noticeEndpoints,
  ...programEndpoints,
  ...fundingEndpoints,
  ...onRampEndpoints,
  ...withdrawalAddressEndpoints,
  ...custodyEndpoints,
  ...reserveEndpoints,
  ...portfolioEndpoints,
  ...commentEndpoints,
  ...peopleEndpoints,
  ...leaderboardEndpoints,
  ...reportEndpoints,
  ...consoleEndpoints,
  ...moderationEndpoints,
  ...consoleAccountEndpoints,
  ...consoleMoneyEndpoints,
  ...venueEndpoints,
  ...invitationEndpoints,
  ...firstRunEndpoints,
  ...supportEndpoints,
  ...houseEndpoints,
  ...restoreEndpoints,
  ...sportsEndpoints,
  ...priceEndpoints,
};
