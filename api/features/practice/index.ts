export { playDemoGames } from './demo/games.ts';
export { seedDemo } from './demo/seed.ts';
export { practiceFeature } from './feature.ts';
