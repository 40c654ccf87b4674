export const privacy = `# Privacy

This page says what Hunch does with your data. Whoever hosts the site can read all that it stores, and may replace this page with their own.

## What is stored

- Your e-mail address and any earlier ones, your handle, and your name if you give one.
- A hash of your password, never the password itself.
- If you turn on two-factor codes, their secret, encrypted.
- If you add a passkey, its public key, the kind of device, and when it was added and last used.
- For each session, until it ends: the network address that it began from, and how your browser described itself.
- Any deposit limit or self-exclusion that you set.
- The addresses of wallets that you connect.
- Your deposits, orders, trades, positions, withdrawals, bookmarks, comments, likes and reports, and whom you follow, mute or block.
- Your stops and price alerts, and your notices for 90 days.
- If you turn on push, the address at which your browser takes it.

The record of money is permanent, because the books are checked against it. Calls from your network address are also counted for about an hour at most, to limit abuse.

## What anyone can see

- Your handle, on your comments and on markets that you create. It starts out random, and you can change it.
- How many follow you, but not who. What you hold in a market of your own, once you propose its result.
- Only if you turn on **Show my positions** in Settings: what you hold, your trades, your profit and volume, when you joined, and your handle on your disputes. Turning it off hides all of that at once.
- The price and size of every trade, but not who made it.
- **Transfers on Solana are public and permanent.** Your deposits carry a reference that is the same each time, so they can be linked to one another.

Your e-mail address and your name are not shown to other traders. The site's operators can see your e-mail address, wallets, money, trades, sessions and what you report, and can keep notes on your account. Each look at your account is logged.

## Your choices

Settings lets you download your data, change your e-mail address, and close your account once it is empty. Closing erases your e-mail address, name, handle, saved wallets and comments. The record of money stays under no name, with the wallet addresses of your transfers, and so do your markets and disputes. If you have set yourself a break or a limit, your address and wallets are kept until that could have ended. The host's backups may hold older copies.

## On your device

One cookie keeps you signed in, for up to 30 days. The app saves your preferences and a note of any payment that is under way. So that you can read offline, it also saves your profile, your portfolio, your transactions, your notices and the markets that you hold, watch or have opened. Signing out removes all of that but your preferences. In practice mode, the practice wallet's key is also kept in your browser.

## Who else is involved

Hunch has no advertising and no trackers. Its server asks a Solana node about wallet addresses and transfers, so that node's provider sees them. If this site sends mail, its mail provider sees your address and those letters. If you turn on push, your browser's push service sees when notices are sent, but cannot read them. Your wallet, and any site that a link takes you to, have their own policies.
`;
