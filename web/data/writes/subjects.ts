import type { HarmlessRoute, Route, WriteRoute } from '#shared/client/http';

/** Its end is not followed: the endpoint table says that it is safe twice, or late. */
const HARMLESS = Symbol('harmless');
/** It is followed, but the trader did not ask for it and is not told of it. */
const UNASKED = null;

type Subjects = {
  [R in WriteRoute]: R extends HarmlessRoute ? typeof HARMLESS : string | typeof UNASKED;
};

/** What the trader is told that each write was. It completes "No answer yet about". */
const SUBJECTS: Subjects = {
  'POST /api/writes/outcome': HARMLESS,

  'POST /api/auth/signup': 'your sign-up',
  'POST /api/auth/login': 'your login',
  'POST /api/auth/logout': HARMLESS,
  'POST /api/auth/wallet/challenge': HARMLESS,
  'POST /api/auth/wallet': 'your login',
  'POST /api/auth/passkey/challenge': HARMLESS,
  'POST /api/auth/passkey': 'your login',
  'POST /api/auth/reset/request': 'your request for a link',
  'POST /api/auth/reset': 'your password reset',
  'POST /api/auth/verify': 'your email verification',

  'PATCH /api/user': 'your profile change',
  'POST /api/user/email/change': 'your request for a new email',
  'POST /api/user/email/change/confirmation': 'the confirmation of your new email',
  'DELETE /api/user/email/change': 'the cancelling of your email change',
  'POST /api/user/closing': 'the closing of your account',
  'POST /api/user/password': 'your password change',
  'POST /api/user/email/verification': 'your request for a link',
  'POST /api/user/two-factor/setup': 'your request for an authenticator key',
  'POST /api/user/two-factor/on': 'turning on two-factor codes',
  'POST /api/user/two-factor/off': 'turning off two-factor codes',
  'POST /api/user/two-factor/recovery-codes': 'your request for new recovery codes',
  'POST /api/user/passkeys/challenge': HARMLESS,
  'POST /api/user/passkeys/setup': 'the first step of adding a passkey',
  'POST /api/user/passkeys': 'adding your passkey',
  'POST /api/user/passkeys/:id/removal': 'removing your passkey',
  'POST /api/user/sessions/end-others': 'signing out your other devices',
  'DELETE /api/user/sessions/:id': 'signing out a device',
  'PUT /api/user/limits/deposits': 'your change of deposit limit',
  'POST /api/user/limits/exclusion': 'your request for a break',
  'POST /api/keys': 'your new API key',
  'DELETE /api/keys/:id': 'revoking your API key',

  'POST /api/user/wallet': UNASKED,
  'POST /api/user/wallet/challenge': HARMLESS,
  'POST /api/user/wallet/proof': 'your wallet proof',
  'POST /api/user/wallet/removal': 'removing your wallet',

  'POST /api/solana/rpc': HARMLESS,
  'POST /api/deposits': HARMLESS,
  'POST /api/bets/usdc': HARMLESS,
  'POST /api/sports/bets': HARMLESS,
  'POST /api/practice/faucet': 'your request for practice USDC',
  'POST /api/practice/transfer': 'your practice transfer',
  'POST /api/onramp': HARMLESS,
  'POST /api/practice/purchase': 'your practice purchase',
  'POST /api/withdrawals': 'your withdrawal',
  'DELETE /api/withdrawals/:id': 'cancelling your withdrawal',
  'POST /api/user/withdrawal-addresses': 'saving the address',
  'DELETE /api/user/withdrawal-addresses/:address': 'removing the address',

  'POST /api/orders': 'your order',
  'DELETE /api/orders/:id': 'cancelling your order',
  'PATCH /api/orders/:orderId': 'your change of the order',
  'POST /api/markets/:marketId/redemption': 'freeing your cash',
  'PUT /api/breaker': 'arming your breaker',
  'DELETE /api/breaker': 'turning off your breaker',
  'POST /api/orders/batch': 'your batch of orders',
  'POST /api/orders/cancel-all': 'cancelling your orders',
  'PUT /api/dead-man': "your dead man's switch",
  'DELETE /api/dead-man': "stopping your dead man's switch",
  'POST /api/stops': 'your stop',
  'DELETE /api/stops/:id': 'cancelling your stop',

  'POST /api/markets': 'your new market',
  'POST /api/images': HARMLESS,
  'POST /api/shares': 'your new card',
  'DELETE /api/shares/:token': 'revoking your card',
  'PATCH /api/markets/:marketId/images': 'your change of the pictures',
  'POST /api/price-markets': 'your new price market',
  'PATCH /api/markets/:marketId': 'your edit of the market',
  'POST /api/markets/:marketId/clarifications': 'your clarification',
  'POST /api/markets/:marketId/outcomes': 'the new outcome',
  'POST /api/markets/:marketId/liquidity': 'adding your liquidity',
  'POST /api/markets/:marketId/liquidity/withdrawal': 'withdrawing your liquidity',
  'POST /api/markets/:marketId/resolution': 'your result for the market',
  'POST /api/markets/:marketId/disputes': 'your dispute',
  'POST /api/markets/:marketId/acceptance': 'accepting the result',

  'POST /api/markets/:marketId/comments': 'your comment',
  'DELETE /api/markets/:marketId/comments/:commentId': 'deleting the comment',
  'PUT /api/markets/:marketId/comments/:commentId/like': 'your like',
  'DELETE /api/markets/:marketId/comments/:commentId/like': 'taking back your like',
  'PUT /api/user/relations/:handle': 'following, muting or blocking a trader',
  'DELETE /api/user/relations/:handle': 'undoing a follow, mute or block',
  'POST /api/reports': 'your report',
  'PUT /api/watchlist/:marketId': 'adding to your watchlist',
  'DELETE /api/watchlist/:marketId': 'removing from your watchlist',

  'POST /api/notices/read': HARMLESS,
  'PATCH /api/notices/kinds': 'your change of notices',
  'POST /api/recap/seen': HARMLESS,
  'PUT /api/digest': 'your change of digest',
  'DELETE /api/digest': 'turning off your digest',
  'POST /api/digest/unsubscribe': HARMLESS,
  'PUT /api/push/subscription': UNASKED,
  'DELETE /api/push/subscription': UNASKED,
  'POST /api/alerts': 'your price alert',
  'DELETE /api/alerts/:id': 'removing your price alert',

  'POST /api/operator/halt': 'pausing all trading',
  'POST /api/operator/resume': 'resuming all trading',
  'POST /api/operator/markets/:marketId/halt': 'pausing the market',
  'POST /api/operator/markets/:marketId/resume': 'resuming the market',
  'POST /api/operator/markets/:marketId/remove-clarification': 'removing the clarification',
  'PUT /api/operator/markets/:marketId/tags': "your change of the market's tags",
  'POST /api/operator/markets/:marketId/pin': 'pinning the market',
  'POST /api/operator/markets/:marketId/unpin': 'unpinning the market',
  'POST /api/operator/imports/preview': HARMLESS,
  'POST /api/operator/imports': 'your import',
  'POST /api/operator/recurring': 'your recurring market',
  'POST /api/operator/recurring/:templateId/pause': 'pausing the recurring market',
  'POST /api/operator/recurring/:templateId/resume': 'resuming the recurring market',
  'POST /api/operator/recurring/:templateId/delete': 'deleting the recurring market',
  'POST /api/operator/categories': 'the new category',
  'PATCH /api/operator/categories/:slug': 'your change of the category',
  'POST /api/operator/categories/:slug/retire': 'retiring the category',
  'PUT /api/operator/category-order': 'the new order of categories',
  'POST /api/operator/review/resume': 'resuming the reviewed markets',
  'PUT /api/operator/creators/:handle/trust': "your change of the creator's trust",
  'POST /api/operator/confirmations': 'confirming the results',
  'POST /api/operator/hide': 'hiding the content',
  'POST /api/operator/unhide': 'showing the content again',
  'POST /api/operator/dismiss': 'dismissing the reports',
  'POST /api/operator/accounts/:accountId/credits': 'the credit',
  'POST /api/operator/accounts/:accountId/notes': 'your note',
  'POST /api/operator/transfer/record': 'the crediting of the deposit',
  'POST /api/operator/accounts/:accountId/suspend': 'suspending the account',
  'POST /api/operator/accounts/:accountId/restore': 'restoring the account',
  'POST /api/operator/accounts/:accountId/hold-withdrawals': "holding the account's withdrawals",
  'POST /api/operator/accounts/:accountId/release-withdrawals':
    "releasing the account's withdrawals",
  'POST /api/operator/suspense/:txSignature/assign': 'crediting the transfer',
  'POST /api/operator/withdrawals/:id/approve': 'approving the withdrawal',
  'POST /api/operator/withdrawals/:id/refuse': 'refusing the withdrawal',
  'POST /api/operator/withdrawals/:id/retry': 'retrying the withdrawal',
  'POST /api/operator/withdrawals/:id/decide': 'your decision on the payout',
  'POST /api/operator/strays/:txSignature/settle': 'settling the payout',
  'POST /api/operator/freeze/lift': 'lifting the freeze',
  'PUT /api/operator/venue': "your change of the venue's look",
  'PUT /api/operator/pages/:page': 'your change of the page',
  'PUT /api/operator/sign-up': 'your change of who may sign up',
  'POST /api/operator/invitations': 'your new invitation',
  'POST /api/operator/invitations/:id/revoke': 'revoking the invitation',
  'PUT /api/operator/fees': 'your change of the fee rate',
  'PUT /api/operator/rewards/markets/:marketId': 'your change of a daily reward',
  'PUT /api/operator/rewards/referrals': 'your change of the referral share',
  'POST /api/operator/sports/sync': 'reading the scores feed',
  'PUT /api/operator/sports/house': "your change of the house's terms",
  'POST /api/operator/house/withdrawals': "the house's payout",
  'POST /api/operator/sports/house/funds': 'funding the house',
};

export type FollowedRoute = Exclude<WriteRoute, HarmlessRoute>;

export function isFollowed(route: Route): route is FollowedRoute {
  return !route.startsWith('GET ') && SUBJECTS[route as WriteRoute] !== HARMLESS;
}

/** Null for a write that the trader is not told of. */
export function subjectOf(route: FollowedRoute): string | null {
  return SUBJECTS[route] ?? null;
}
