export { MarketGrid } from './cards/MarketGrid.tsx';
export { BrowsePage } from './home/BrowsePage.tsx';
export { HomePage } from './home/HomePage.tsx';
export { WatchlistPage } from './home/WatchlistPage.tsx';
export { LandingPage } from './landing/LandingPage.tsx';
