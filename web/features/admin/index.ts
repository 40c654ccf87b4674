export { ConsolePage } from './lazy.ts';
export { ConsoleBadge } from './ConsoleBadge.tsx';
