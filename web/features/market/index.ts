export { MarketPage } from './lazy.ts';
