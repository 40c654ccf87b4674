/** What can keep an account from being closed. */
export const OBSTACLE_KINDS = [
  'operator',
  'suspension',
  'hold',
  'orders',
  'stops',
  'markets',
  'provisions',
  'positions',
  'rewards',
  'withdrawals',
  'cash',
] as const;
export type ObstacleKind = (typeof OBSTACLE_KINDS)[number];

export const DATA_DOWNLOAD_PATH = '/api/user/data.json';
