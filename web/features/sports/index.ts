// In the first page's script, so all that is large is loaded lazily.
export { GameScore, SportsConsole, SportsPanel } from './lazy.tsx';
