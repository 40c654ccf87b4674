/** What can be wrong with the treasury, gravest first. */
export type TreasuryTrouble = 'frozen' | 'out_of_sol' | 'low_on_sol';

export const DEPOSITS_PAUSED =
  "USDC's issuer has frozen this site's account, so it cannot take money from a wallet for now. Bets from cash still work.";

export const WITHDRAWALS_PAUSED =
  "Withdrawals are paused, because USDC's issuer has frozen this site's account. Your cash is unchanged.";

export const AWAITS_COLD_REASON =
  'This site keeps most of its USDC offline, and its operators must bring some back before this can be sent. They have been told.';

/** Why a withdrawal that was accepted is not being paid. */
export const DELAY_REASONS: Partial<Record<TreasuryTrouble, string>> = {
  frozen:
    "USDC's issuer has frozen this site's account, so nothing can leave it until that is lifted.",
  out_of_sol:
    "This site has run out of the SOL that pays Solana's fee, and cannot send this until its operators add more.",
};
