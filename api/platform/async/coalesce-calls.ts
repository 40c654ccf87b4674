/**
 * Runs `work` for its callers one run at a time. Those who call during a run share the next, so
 * each gets a run that began after their call, and a crowd causes no more than two. `gather`
 * is awaited before each run, for more callers to join it.
 */
export function coalesceCalls<Result>(
  work: () => Promise<Result>,
  gather?: () => Promise<void>,
): () => Promise<Result> {
  let current: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;

  return () => {
    next ??= current.then(gather).then(() => {
      next = undefined;
      return work();
    });
    current = next.catch(() => undefined);
    return next;
  };
}
