export { ConsolePage } from './lazy.ts';
