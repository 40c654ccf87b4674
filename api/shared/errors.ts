/** Every error code of the API, with its HTTP status. */
export const ERROR_STATUS = {
  invalid: 400,
  transfer_failed: 400,
  wrong_token: 400,
  wrong_recipient: 400,
  wrong_cluster: 400,
  link_expired: 400,
  unauthorized: 401,
  invalid_credentials: 401,
  forbidden: 403,
  cross_site: 403,
  country_blocked: 403,
  invitation_required: 403,
  account_suspended: 403,
  wrong_password: 403,
  password_required: 403,
  code_required: 403,
  wrong_code: 403,
  wrong_passkey: 403,
  self_excluded: 403,
  not_your_transfer: 403,
  wallet_not_proven: 403,
  not_found: 404,
  method_not_allowed: 405,
  email_taken: 409,
  handle_taken: 409,
  wallet_taken: 409,
  id_reused: 409,
  write_cancelled: 409,
  insufficient_cash: 409,
  insufficient_shares: 409,
  market_closed: 409,
  market_changed: 409,
  trading_halted: 409,
  withdrawals_halted: 409,
  not_reconciled: 409,
  already_settled: 409,
  already_proposed: 409,
  not_proposed: 409,
  already_resolved: 409,
  dispute_closed: 409,
  rules_locked: 409,
  would_cross: 409,
  order_ended: 409,
  breaker_tripped: 409,
  not_fillable: 409,
  price_moved: 409,
  trigger_passed: 409,
  limit_reached: 409,
  transfer_used: 409,
  already_credited: 409,
  no_token_account: 409,
  no_house_address: 409,
  mail_not_set_up: 409,
  setup_expired: 409,
  two_factor_on: 409,
  two_factor_off: 409,
  passkeys_unavailable: 409,
  not_held: 409,
  cannot_close: 409,
  account_closed: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorBody {
  message: string;
  code: ErrorCode;
  /** With `invalid`: a message for each field that is wrong. */
  fields?: Record<string, string>;
}

/** An expected "no". Pure code returns it; the edge of the system throws it as a `HunchError`. */
export interface Refusal {
  refused: ErrorCode;
  message: string;
  /** With `invalid`: the field that is wrong. */
  field?: string;
}

export function refuse(refused: ErrorCode, message: string): Refusal {
  return { refused, message };
}

export function refuseField(field: string, message: string): Refusal {
  return { refused: 'invalid', message, field };
}

export function isRefusal(value: unknown): value is Refusal {
  return typeof value === 'object' && value !== null && 'refused' in value;
}

interface ErrorDetails {
  fields?: Record<string, string>;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** An error whose message is meant for the caller. */
export class HunchError extends Error {
  readonly code: ErrorCode;
  readonly fields?: Record<string, string>;
  readonly retryAfterSeconds?: number;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(message, { cause: details.cause });
    this.name = 'HunchError';
    this.code = code;
    this.fields = details.fields;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }
}

export function invalidField(field: string, message: string): HunchError {
  return new HunchError('invalid', message, { fields: { [field]: message } });
}

/** Passes a result through, and throws a refusal. */
export function accepted<T>(result: T | Refusal): T {
  if (!isRefusal(result)) return result;
  const { refused, message, field } = result;
  throw field ? invalidField(field, message) : new HunchError(refused, message);
}
