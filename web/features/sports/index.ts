// In the first page's script, so all but the home page's panel is loaded lazily.
export { GameScore, SportsConsole, SportsPanel } from './lazy.tsx';
