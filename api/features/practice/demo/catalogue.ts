/** A demo market. Its opening odds are made up, and its description says so. */
export interface DemoMarket {
  category: string;
  /** `{end}` stands for the end date, here and in the rules. */
  title: string;
  about: string;
  rules: string;
  endsInDays: number;
  liquidity: number;
  /** Opening odds in percent. */
  odds: Record<string, number>;
}

const yes = (percent: number): DemoMarket['odds'] => ({ YES: percent, NO: 100 - percent });

export const DEMO_MARKETS: DemoMarket[] = [
  {
    category: 'politics',
    title: 'Which party will lead the UK polling average on {end}?',
    about: 'Five parties poll in double figures, and the lead has changed hands more than once.',
    rules:
      "The party with the highest figure in Politico's Poll of Polls on {end} wins. Parties that tie share the payout.",
    endsInDays: 120,
    liquidity: 30_000,
    odds: {
      'Reform UK': 46,
      Labour: 25,
      Conservatives: 14,
      Greens: 10,
      'Liberal Democrats': 4,
      'Another party': 1,
    },
  },
  {
    category: 'politics',
    title: 'Will the US government shut down before {end}?',
    about: 'Federal agencies close when Congress lets their funding lapse.',
    rules:
      'Yes if the Office of Personnel Management announces a lapse in appropriations, full or partial, before {end}.',
    endsInDays: 45,
    liquidity: 12_000,
    odds: yes(28),
  },
  {
    category: 'politics',
    title: 'Will the EU sign an accession treaty by {end}?',
    about: 'No country has joined the European Union since Croatia in 2013.',
    rules:
      'Yes if the Council of the EU announces that a new accession treaty has been signed by {end}.',
    endsInDays: 300,
    liquidity: 8_000,
    odds: yes(17),
  },
  {
    category: 'politics',
    title: 'Who will lead the US generic ballot on {end}?',
    about: 'The generic ballot asks which party a voter would back for Congress.',
    rules:
      'The party ahead in the RealClearPolling average on {end} wins. A tie pays each side 50¢.',
    endsInDays: 90,
    liquidity: 9_000,
    odds: { Democrats: 64, Republicans: 36 },
  },
  {
    category: 'sports',
    title: 'Who will top the Premier League on {end}?',
    about: "England's top division, as the table stands on the day.",
    rules: 'The club in first place in the official table at 23:59 UTC on {end} wins.',
    endsInDays: 75,
    liquidity: 40_000,
    odds: {
      Arsenal: 36,
      'Manchester City': 26,
      Liverpool: 15,
      Chelsea: 7,
      'Manchester United': 5,
      'Aston Villa': 3,
      Newcastle: 2,
      Tottenham: 2,
      Brighton: 1,
      Everton: 1,
      Brentford: 1,
      'Another club': 1,
    },
  },
  {
    category: 'sports',
    title: 'Will an AFC team win the next Super Bowl?',
    about: 'The champions of the AFC and the NFC meet each February.',
    rules: 'Yes if the AFC champion wins the first Super Bowl played after this market opened.',
    endsInDays: 365,
    liquidity: 15_000,
    odds: yes(52),
  },
  {
    category: 'sports',
    title: 'Real Madrid vs Barcelona: will Madrid be higher in La Liga on {end}?',
    about: "Spain's two largest clubs, by their places in the league.",
    rules: 'Yes if Real Madrid stands above Barcelona in the official table at 23:59 UTC on {end}.',
    endsInDays: 21,
    liquidity: 10_000,
    odds: yes(44),
  },
  {
    category: 'sports',
    title: "Which team will lead the Formula 1 constructors' standings on {end}?",
    about: "Both of a team's drivers score points towards its total.",
    rules: "The team first in the FIA's latest constructors' standings on {end} wins.",
    endsInDays: 180,
    liquidity: 16_000,
    odds: {
      Mercedes: 34,
      McLaren: 28,
      Ferrari: 19,
      'Red Bull': 14,
      'Aston Martin': 3,
      'Another team': 2,
    },
  },
  {
    category: 'crypto',
    title: 'Will Bitcoin set a new all-time high before {end}?',
    about: "Bitcoin's record has fallen in every one of its four-year cycles so far.",
    rules: 'Yes if BTC-USD trades on Coinbase above its highest earlier price there before {end}.',
    endsInDays: 150,
    liquidity: 25_000,
    odds: yes(34),
  },
  {
    category: 'crypto',
    title: 'Which coin will gain most in the 30 days to {end}?',
    about: 'Five large coins, by the change in their dollar price.',
    rules:
      'The coin with the highest 30-day change on CoinGecko at 00:00 UTC on {end} wins, even if it is a loss.',
    endsInDays: 30,
    liquidity: 12_000,
    odds: { Bitcoin: 27, Solana: 25, Ethereum: 22, XRP: 14, Dogecoin: 12 },
  },
  {
    category: 'crypto',
    title: 'Will Solana run without an outage until {end}?',
    about: 'An outage is a halt in the making of blocks on mainnet.',
    rules: 'No if status.solana.com records a major outage of mainnet before {end}. Otherwise Yes.',
    endsInDays: 200,
    liquidity: 9_000,
    odds: yes(88),
  },
  {
    category: 'crypto',
    title: 'Ethereum up or down in the week to {end}?',
    about: 'One week of the price of ether.',
    rules:
      'Up if the daily close of ETH-USD on Coinbase on {end} is above the close seven days before. Otherwise Down.',
    endsInDays: 7,
    liquidity: 6_000,
    odds: { Up: 51, Down: 49 },
  },
  {
    category: 'entertainment',
    title: 'Which country will win the next Eurovision Song Contest?',
    about: 'National juries and the public each award half of the points.',
    rules:
      'The country that the European Broadcasting Union declares the winner of the next grand final wins.',
    endsInDays: 365,
    liquidity: 24_000,
    odds: {
      Sweden: 15,
      Italy: 11,
      France: 10,
      Finland: 9,
      Ukraine: 8,
      Greece: 6,
      Australia: 5,
      Denmark: 5,
      Norway: 4,
      Switzerland: 4,
      Austria: 3,
      Croatia: 3,
      Czechia: 2,
      Germany: 2,
      Malta: 2,
      'Another country': 11,
    },
  },
  {
    category: 'entertainment',
    title: 'Will a film open above $200 million in the US before {end}?',
    about: 'Only about ten films have ever taken that much in their first weekend.',
    rules:
      'Yes if Box Office Mojo lists a three-day domestic opening above $200,000,000 for a film released after this market opened and before {end}.',
    endsInDays: 210,
    liquidity: 7_000,
    odds: yes(41),
  },
  {
    category: 'entertainment',
    title: 'Will a Pokémon game top the US Nintendo eShop chart on {end}?',
    about: "Nintendo's store ranks its games by recent sales.",
    rules:
      'Yes if the first title among the best sellers on nintendo.com/us at 12:00 UTC on {end} has Pokémon in its name.',
    endsInDays: 14,
    liquidity: 4_000,
    odds: yes(23),
  },
  {
    category: 'technology',
    title: 'Which company will be the most valuable on {end}?',
    about: 'The largest listed company in the world, by market capitalisation.',
    rules:
      'The company with the highest market capitalisation at the last New York close on or before {end} wins.',
    endsInDays: 95,
    liquidity: 35_000,
    odds: { Nvidia: 48, Alphabet: 23, Apple: 18, Microsoft: 7, Amazon: 3, 'Another company': 1 },
  },
  {
    category: 'technology',
    title: 'Will two Starships transfer fuel in orbit before {end}?',
    about: 'Refuelling in orbit is a step that a crewed Moon landing with Starship depends on.',
    rules:
      'Yes if SpaceX or NASA confirms a new transfer of propellant between two ships in orbit before {end}.',
    endsInDays: 240,
    liquidity: 11_000,
    odds: yes(57),
  },
  {
    category: 'technology',
    title: 'Will Linux pass 6% of desktops by {end}?',
    about: 'Its share of desktop web traffic has risen slowly for years.',
    rules:
      "Yes if StatCounter gives Linux more than 6% of the world's desktop share for any full month that ends by {end}.",
    endsInDays: 270,
    liquidity: 5_000,
    odds: yes(19),
  },
  {
    category: 'economics',
    title: 'What will the Fed do at its last meeting before {end}?',
    about: 'The Federal Open Market Committee sets the US policy rate eight times a year.',
    rules:
      "Resolves by the change in the upper bound of the target range in the committee's statement.",
    endsInDays: 60,
    liquidity: 45_000,
    odds: { 'No change': 62, 'Cut by 0.25': 27, 'Cut by more': 4, Raise: 7 },
  },
  {
    category: 'economics',
    title: 'Will US inflation be above 3% on {end}?',
    about: 'The twelve-month change in the Consumer Price Index.',
    rules:
      'Yes if the last CPI-U release by the Bureau of Labor Statistics on or before {end} shows more than 3.0%.',
    endsInDays: 50,
    liquidity: 14_000,
    odds: yes(46),
  },
  {
    category: 'economics',
    title: 'Will the US economy shrink in any quarter reported by {end}?',
    about: 'A single quarter of falling output is enough.',
    rules:
      'Yes if an advance estimate of real GDP by the Bureau of Economic Analysis, published after this market opened and by {end}, is negative.',
    endsInDays: 330,
    liquidity: 10_000,
    odds: yes(24),
  },
  {
    category: 'economics',
    title: 'Will gold be higher on {end} than a week before?',
    about: 'One week of the price of gold.',
    rules:
      'Yes if the last LBMA afternoon gold price published by 12:00 UTC on {end} is above the one seven days before it.',
    endsInDays: 2,
    liquidity: 6_000,
    odds: yes(57),
  },
  {
    category: 'entertainment',
    title: 'Will a new song top the global Spotify chart on {end}?',
    about: 'New means released in the 14 days before.',
    rules:
      'Yes if the first song of the newest daily global chart on charts.spotify.com at 12:00 UTC on {end} was released in the 14 days before.',
    endsInDays: 3,
    liquidity: 4_000,
    odds: yes(22),
  },
  {
    category: 'technology',
    title: 'Will a Falcon 9 launch on the morning of {end}?',
    about: 'Any mission, from any pad.',
    rules: 'Yes if a Falcon 9 lifts off between 00:00 and 12:00 UTC on {end}.',
    endsInDays: 5,
    liquidity: 5_000,
    odds: yes(34),
  },
];
