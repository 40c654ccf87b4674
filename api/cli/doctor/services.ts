import { exchanges, fetchScoreboard, healthOf, lookAt } from '../../features/feeds/index.ts';
import type { Settings } from '../../platform/config/settings.ts';
import { mailDeliveryOf, mailServerOf } from '../../platform/mail/index.ts';
import { messageOf } from '../../platform/startup-error.ts';
import { formatCoinPrice } from '../../shared/markets/coins.ts';
import { fail, ok, skip, warn, type Verdict } from './findings.ts';

export function checkPublicUrl({ cluster, publicUrl, trustedProxies }: Settings): Verdict {
  if (publicUrl === undefined) {
    return cluster === 'localnet'
      ? ok('It follows from HOST and PORT.')
      : warn(
          'HUNCH_PUBLIC_URL is not set, so wallets on other machines will warn of a wrong site. Set it to the origin that users open.',
        );
  }
  const { protocol, hostname } = new URL(publicUrl);
  if (protocol === 'http:' && !['localhost', '127.0.0.1', '[::1]'].includes(hostname)) {
    return warn(`${publicUrl} is not https, which Phantom needs. Put a proxy with TLS in front.`);
  }
  if (protocol === 'https:' && trustedProxies === 0) {
    return warn(
      `${publicUrl} is behind a proxy, so all users would share its rate limits. Set HUNCH_TRUSTED_PROXIES.`,
    );
  }
  return ok(`Users open ${publicUrl}.`);
}

export async function checkMail(settings: Settings): Promise<Verdict> {
  const server = mailServerOf(settings);
  if (mailDeliveryOf(settings) === 'printed')
    return skip('Practice mode prints the links that it would mail.');
  if (!server) {
    return warn('Nobody can reset a password by mail. Set HUNCH_SMTP_URL and HUNCH_MAIL_FROM.');
  }
  await server.verify();
  return ok('The mail server lets Hunch in. Nothing was sent.');
}

export async function checkFeed(settings: Settings, stopping: AbortSignal): Promise<Verdict> {
  const baseUrl = settings.sportsFeedUrl;
  if (baseUrl === null) return skip('It is off.');
  const readings = await Promise.all(
    settings.leagues.map(async (sport) => {
      const reading = await fetchScoreboard({ baseUrl, site: settings, sport, stopping });
      return { sport, ...reading };
    }),
  );
  const counts = readings.map(({ sport, reports }) => `${sport} ${reports.length}`);
  const text = `Games that it lists now: ${counts.join(', ')}.`;
  const problems = readings.flatMap((reading) => reading.problems);
  const [problem] = problems;
  if (problem === undefined) return ok(text);
  const isBroken = readings.some((each) => each.problems.length > 0 && each.reports.length === 0);
  return (isBroken ? fail : warn)(`${text} Unreadable: ${problems.length}. ${problem}`);
}

export async function checkPrices(settings: Settings, stopping: AbortSignal): Promise<Verdict> {
  const { priceCoins, priceSourceUrls } = settings;
  if (priceCoins.length === 0) return ok('None is needed: HUNCH_PRICE_MARKETS names no coin.');
  if (!priceSourceUrls) return skip('Practice mode simulates them.');
  const prices: string[] = [];
  for (const coin of priceCoins) {
    for (const source of exchanges(priceSourceUrls, settings)) {
      const [subject, now] = [`${coin} on ${source.name}`, Date.now()];
      const look = await lookAt(source, coin, [], now, stopping).catch((error: unknown) => {
        throw new Error(`${subject}: ${messageOf(error)}`);
      });
      const { state, problem } = healthOf(look, now);
      if (problem || !look.latest)
        return (state === 'lagging' ? warn : fail)(`${subject}: ${problem}`);
      prices.push(`${subject} ${formatCoinPrice(look.latest.price)}`);
    }
  }
  return ok(`${prices.join(', ')}.`);
}
