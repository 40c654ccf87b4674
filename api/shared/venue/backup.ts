/** Of the continuous backup. Without one, practice mode is `off` and a real cluster `missing`. */
export const BACKUP_STATES = ['current', 'behind', 'missing', 'off'] as const;
export type BackupState = (typeof BACKUP_STATES)[number];

export const SET_BACKUP_DIR = 'Set HUNCH_BACKUP_DIR to a folder on another disk, and restart.';
export const WHY_BEHIND = "The server's log says why, unless a whole copy is still being taken.";
