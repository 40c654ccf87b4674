export { MarketPage } from './MarketPage.tsx';
