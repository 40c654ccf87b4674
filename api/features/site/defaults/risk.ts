export const risk = `# Risks

**You can lose everything that you put in.** Trade only with money that you can do without.

## Trading

- A share of an outcome that does not happen is worth nothing.
- A price is what other traders think, and they can be wrong or know more than you.
- A large order moves the price against you. Selling a position may bring less than its current value; the portfolio's exit value shows what it would bring now.
- Once a market closes you cannot sell, and your money waits until the market is resolved.

## Results

A market's rules can be unclear, and whoever resolves it can be mistaken or late. A void can give back less than you paid.

A market's creator proposes its result and has money at stake in it. A wrong result can become final if you do not challenge it in time and it comes from an operator, a feed or a creator whom the operators trust, or if it costs other holders under $1 in all.

## Creating a market

The money that you put in a market's pool stays there until the market is resolved. Traders who know more than you can win all of it.

## Custody

The host of this site holds your deposit. Every winning share is backed by a dollar that is already held, but you still rely on the host to be honest and to guard the key to that money. **Deposits are not insured.**

## Solana and USDC

- A transfer cannot be undone. Money sent to a wrong address, or in another token, may be gone for good.
- USDC could lose its value against the dollar, and its issuer can freeze an address.
- When the network or this site is down, you cannot trade or withdraw.

## Law and tax

Trading here may be unlawful where you live, and winnings may be taxed. Finding out is up to you.

## If it stops being fun

Betting can become a habit that does harm. If you chase losses or hide them, stop, withdraw your cash and talk to someone. [Gambling Therapy](https://www.gamblingtherapy.org) gives free support in many languages.
`;
