export type Release = () => void;
export function tryLock(folder: string): Promise<Release | undefined>;
export function waitForLock(
  folder: string,
  onWait: () => void,
  signal?: AbortSignal,
): Promise<Release>;
