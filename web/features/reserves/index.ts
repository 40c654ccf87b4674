export { ReservesPage } from './lazy.ts';
