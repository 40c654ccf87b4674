export { ConsolePage } from './lazy.ts';
export { ConsoleBadge, WithConsoleBadge } from './ConsoleBadge.tsx';
