import { ApiError } from '#shared/client/http';
import { toDecimal, type Micros } from '#shared/money';
import { venueName } from '../venue/look.ts';
import { NodeRefusal } from './rpc.ts';
import { NOT_CONNECTED, WalletError } from './wallet.ts';

export const REFUSED = 4001;

export const NO_TOKEN_ACCOUNT =
  'USDC token account not found. Please ensure you have USDC tokens in your wallet.';

export function insufficientUsdc(amount: Micros): string {
  return (
    `Insufficient USDC balance. You need ${toDecimal(amount)} USDC but may have less available. ` +
    'Please check your balance and try again.'
  );
}

export const WALLET_FROZEN = 'The USDC in your wallet is frozen by its issuer, and cannot be sent.';
export const TREASURY_FROZEN = `${venueName()}'s USDC account is frozen by its issuer, and cannot take deposits for now.`;

const NEEDS_SOL = 'Your wallet needs a little SOL for the network fee.';

export function insufficientSol(lamports: number): string {
  const sol = (lamports / 1e9).toLocaleString('en-US', { maximumFractionDigits: 9 });
  return `${NEEDS_SOL} It has ${sol} SOL. Add about 0.01 SOL and try again.`;
}

/** Takes a node's `TransactionError`. The System program's error 1 is a lack of SOL too. */
export function explainSimulation(err: unknown, lamports: number): string {
  const text = JSON.stringify(err);
  return /AccountNotFound|InsufficientFundsFor|\{"Custom":1\}/.test(text)
    ? insufficientSol(lamports)
    : `The transfer would fail on Solana (${text.replaceAll('"', '')}), so nothing was sent.`;
}

/** Phantom's error codes. `unsure` marks those after which a transaction may still have gone out. */
const PHANTOM_ERRORS = new Map<unknown, { cause: string; unsure?: true }>([
  [4100, { cause: `${NOT_CONNECTED}. Connect it again.` }],
  [4900, { cause: 'Phantom could not reach the network.', unsure: true }],
  [-32000, { cause: 'Phantom could not read the request.' }],
  [-32002, { cause: 'Another request is open in Phantom. Answer that one first.' }],
  [-32003, { cause: 'Phantom found the transaction invalid. Check which network it is set to.' }],
  [-32601, { cause: 'This version of Phantom cannot do that. Update it and try again.' }],
  [-32603, { cause: 'Something went wrong inside Phantom.', unsure: true }],
]);

/** A provider may reject with a plain object. */
function fieldsOf(error: unknown): { code?: unknown; message?: unknown } {
  return typeof error === 'object' && error !== null ? error : {};
}

export const isUserRejection = (error: unknown): boolean => fieldsOf(error).code === REFUSED;

/** A sentence on why a request to the wallet or the server failed. */
export function causeOf(error: unknown): string {
  if (error instanceof ApiError)
    return error.code ? error.explanation : `${venueName()} did not answer.`;
  const { code, message } = fieldsOf(error);
  return PHANTOM_ERRORS.get(code)?.cause ?? (typeof message === 'string' ? message : String(error));
}

/** Whether an attempt to send is known to have sent nothing. No answer is not such knowledge. */
export function surelySentNothing(error: unknown): boolean {
  if (isUserRejection(error)) return true;
  if (error instanceof NodeRefusal) {
    // Only the node's check before sending counts. Any other error may have come after it.
    return /^Transaction (simulation failed|signature verif)(?!.*already been)/.test(error.message);
  }
  const known = PHANTOM_ERRORS.get(fieldsOf(error).code);
  return known !== undefined && !known.unsure;
}

export function explainTransferError(error: unknown, amount: Micros): string {
  if (error instanceof WalletError) return error.message;
  if (isUserRejection(error)) return 'Transaction was canceled by user.';
  const failed = (cause: string): string => `USDC transfer failed: ${cause}`;
  const said = String(fieldsOf(error).message);
  if (/insufficient (funds for|lamports)|no record of a prior credit/i.test(said)) {
    return failed(NEEDS_SOL);
  }
  if (/insufficient funds|custom program error: 0x1$/i.test(said)) return insufficientUsdc(amount);
  if (/blockhash not found/i.test(said)) {
    return failed('The Solana node is behind, so nothing was sent. Please try again.');
  }
  return failed(causeOf(error));
}
