export { PortfolioPage } from './lazy.ts';
