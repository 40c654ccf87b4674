import { Suspense, use, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';

const Arrival = ({ loaded, children }: { loaded: Promise<void>; children: ReactNode }) => {
  const { pathname } = useLocation();
  if (pathname !== '/') use(loaded);
  return (
    <>
      At {pathname}. {children}
    </>
  );
};

/** Every screen but the first takes until `loaded`, as one does whose code is on a slow network. */
export function SlowScreen(props: { loaded: Promise<void>; children: ReactNode }) {
  return (
    <Suspense>
      <Arrival {...props} />
    </Suspense>
  );
}
