export { NeedsConnection } from './NeedsConnection.tsx';
export { OfflineBanner } from './OfflineBanner.tsx';
export { useStaleNotice } from './useStaleNotice.ts';
