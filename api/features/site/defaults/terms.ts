export const terms = `# Terms of use

This site is Hunch, a prediction market. "The host" is whoever runs this site. These are Hunch's standard terms, which describe how it works; the host may replace them.

## Who may trade

Trading on events for money is regulated or forbidden in many places. **Use this site only if you are an adult and the law where you are allows it.** Hunch does not check this for you.

## Your account

Whoever has your password, or a wallet that you have proven, can sign in and trade as you. Keep both safe. Withdrawals also need your password.

## Your money

- The host holds the USDC that you deposit, and records it as your cash.
- Send only USDC on Solana, on the network that the app names. Other tokens are not credited.
- You can withdraw your cash to a wallet that you have proven. The least is $1, or all of it.
- A market may charge a fee on orders that trade at once. Its page gives the rate, which never changes, and you see the fee before you trade. The Solana network charges its own fees for the transfers that you send.
- In practice mode, which the app announces with a banner, all money is play money with no value.

## Markets

- A winning share pays $1 and a losing share pays nothing.
- A trade is final once it fills. You can cancel whatever part of an order has not filled.
- Each market has its own rules. Read them before you trade.
- A market's creator, or a feed for a game or a coin's price, proposes its result. Those who hold shares can dispute it for a limited time. If nobody does, a creator's proposal becomes final once those who would lose $1 or more in all have accepted it, and that of the feed or of a trusted creator when the time is up.
- The host's operators rule on disputes and on all other proposals, and a ruling cannot be undone once it has paid. A void game pays its last betting line. Any other void refunds what you paid in less what you took out, fees aside, and at most the cost of what you still hold. If the market holds too little, traders share it in proportion.
- Whoever creates a market funds its pool and can lose all of that money. What is left returns when the market is resolved.

## Conduct

Do not trade on an outcome that you control, propose a result that you know to be false, pose as someone else, or post anything unlawful or abusive. Operators may pause trading, hide markets, hide or delete comments, and suspend an account's trading.

## No guarantee

The site comes as it is, and may be unavailable at times. Nothing on it is financial advice. See also the [risks](/risk) and the [privacy page](/privacy).
`;
