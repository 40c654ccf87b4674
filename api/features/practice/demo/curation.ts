import type { Deps } from '../../deps.ts';
import { pinCommand, pinnedRows, tagCommand } from '../../markets/index.ts';
import type { DemoMarket } from './catalogue.ts';

/** Each tag, by the questions that get it. */
const TAGS = {
  'united-states': /\bUS\b|Fed\b|Super Bowl/,
  europe: /\b(UK|EU)\b|Premier League|La Liga|Eurovision/,
  polls: /polling|generic ballot/,
  soccer: /Premier League|La Liga/,
  coins: /coin|Ethereum|Solana/,
  'interest-rates': /Fed\b|inflation/,
  software: /Linux|Solana|Nintendo/,
  space: /Starship/,
};
const PINNED = /Eurovision|Fed\b|Starship/;

export async function tagAndPin(
  { db, ledger }: Deps,
  opened: { demo: DemoMarket; id: string }[],
): Promise<void> {
  await Promise.all(
    opened.map(({ demo, id }) => {
      const tags = Object.entries(TAGS).flatMap(([tag, about]) =>
        about.test(demo.title) ? tag : [],
      );
      return ledger.submit(tagCommand(id, tags));
    }),
  );
  const pinned = new Set((await pinnedRows(db)).map(({ _id }) => _id));
  for (const { id } of opened.filter(({ demo }) => PINNED.test(demo.title))) {
    if (!pinned.has(id)) await ledger.submit(await pinCommand(db, id));
  }
}
