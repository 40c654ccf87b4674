import { lazy, Suspense, useState, type ComponentType, type ReactNode } from 'react';

/** React's `lazy`, for a named export. */
export function lazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  return lazy(async () => ({ default: await load() }));
}

/** Fetches a dialog when it is first opened. It then stays mounted, and keeps what was typed. */
export function lazyDialog<Props extends { open: boolean }>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactNode {
  const Dialog = lazyComponent(load);
  return function LazyDialog(props) {
    const [wasOpened, setWasOpened] = useState(false);
    if (props.open && !wasOpened) setWasOpened(true);
    return <Suspense>{wasOpened && <Dialog {...props} />}</Suspense>;
  };
}
