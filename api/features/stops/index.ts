export { cancelStop } from './commands.ts';
export { presentStop } from './present.ts';
export { stopOrders } from './routes.ts';
export { stops } from './tables.ts';
export { STOPS_JOB } from './watcher.ts';
