/** An import is one batch of the ledger, which has to fit one MongoDB document. */
export const MAX_IMPORT_ROWS = 500;
export const MAX_IMPORT_BYTES = 2 ** 20;
/** Each is an entry in the search index, and orders wait while they are committed. */
export const MAX_IMPORT_WORDS = 50_000;
export const IMPORT_TOO_LARGE = 'It is larger than 1 MiB. Split it into several files.';

export const REQUIRED_COLUMNS = ['title', 'rules', 'category', 'end_date', 'liquidity'] as const;
export const OPTIONAL_COLUMNS = ['description', 'outcomes', 'odds', 'tags'] as const;

/** How to read a date such as 1/2/2030. */
export const DATE_ORDERS = ['day-first', 'month-first'] as const;
