export { beat, clockJobs, resumeClock } from './heartbeat.ts';
export { requireRightClock } from './witnesses.ts';
