export { playDemoGames } from './demo/games.ts';
export { startDemoPrices } from './demo/prices.ts';
export { seedDemo } from './demo/seed.ts';
export { practiceFeature } from './feature.ts';
