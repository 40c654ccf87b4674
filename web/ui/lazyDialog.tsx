import { lazy, Suspense, useState, type ComponentType, type ReactNode } from 'react';

/** Fetches a dialog when it is first opened. It then stays mounted, and keeps what was typed. */
export function lazyDialog<Props extends { open: boolean }>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  const Dialog = lazy(async () => ({ default: await load() }));
  return function LazyDialog(props) {
    const [wasOpened, setWasOpened] = useState(false);
    if (props.open && !wasOpened) setWasOpened(true);
    return <Suspense>{wasOpened && <Dialog {...props} />}</Suspense>;
  };
}
