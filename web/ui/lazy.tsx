import { createElement, lazy, Suspense, useState, type ComponentType, type ReactNode } from 'react';

export interface LazyComponent<Props> {
  (props: Props): ReactNode;
  /** Once this has resolved, the component is drawn at once, and shows no fallback. */
  preload: () => Promise<unknown>;
}

/** React's `lazy`, for a named export. */
export function lazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): LazyComponent<Props> {
  let loaded: ComponentType<Props> | undefined;
  const preload = async (): Promise<ComponentType<Props>> => (loaded = await load());
  const suspending = lazy(async () => ({ default: await preload() }));
  function Lazy(props: Props): ReactNode {
    // Chosen once, since a change of type would lose its state.
    const [type] = useState(() => loaded ?? (suspending as ComponentType<Props>));
    return createElement(type, props);
  }
  return Object.assign(Lazy, { preload });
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
