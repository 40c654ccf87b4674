// The errors of a real node, with its codes and wording, which clients match on.
import type { RpcFailure } from '../transport.ts';

export const SIMULATION_FAILED = -32002;

/** A `TransactionError` as JSON-RPC spells it. */
export type TransactionError =
  | string
  | { InstructionError: [number, string | { Custom: number }] }
  | Record<string, number | { account_index: number }>;

export class NodeFailure extends Error {
  readonly failure: RpcFailure;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.failure = { code, message, data };
  }
}

export function invalidParams(problem: string): NodeFailure {
  return new NodeFailure(-32602, problem);
}

const EXPLANATIONS: Record<string, string> = {
  AccountNotFound: 'Attempt to debit an account but found no record of a prior credit.',
  AlreadyProcessed: 'This transaction has already been processed',
  BlockhashNotFound: 'Blockhash not found',
  InsufficientFundsForFee: 'Insufficient funds for fee',
};

function explain(err: TransactionError): string {
  if (typeof err === 'string') return EXPLANATIONS[err] ?? err;
  if (!Array.isArray(err.InstructionError)) return JSON.stringify(err);
  const [index, cause] = err.InstructionError;
  const reason =
    typeof cause === 'string' ? cause : `custom program error: 0x${cause.Custom.toString(16)}`;
  return `Error processing Instruction ${index}: ${reason}`;
}

export function preflightFailure(err: TransactionError, logs: string[]): NodeFailure {
  if (err === 'SignatureFailure') {
    return new NodeFailure(-32003, 'Transaction signature verification failure');
  }
  const message = `Transaction simulation failed: ${explain(err)}`;
  return new NodeFailure(SIMULATION_FAILED, message, { err, logs, accounts: null });
}

/** LiteSVM gives an error's name only in Rust's debug text; `err()` gives a bare number. */
export function parseError(debugText: string): TransactionError {
  const text = /err: (.*?), meta: /.exec(debugText)?.[1] ?? 'SanitizeFailure';
  const [name = text, first, cause, code] = text.match(/\w+/g) ?? [];
  if (first === undefined) return name;
  if (first === 'account_index') return { [name]: { account_index: Number(cause) } };
  if (cause === undefined) return { [name]: Number(first) };
  return {
    InstructionError: [Number(first), cause === 'Custom' ? { Custom: Number(code) } : cause],
  };
}
