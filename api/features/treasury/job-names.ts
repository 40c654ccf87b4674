// The jobs that other jobs wake.
export const WATCH_JOB = 'watch-deposits';
export const RECONCILE_JOB = 'reconcile-treasury';
export const SWEEP_JOB = 'sweep-addresses';
export const COLD_JOB = 'tend-cold-wallet';
export const WARNINGS_JOB = 'warn-of-funding';
