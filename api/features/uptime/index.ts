export { beat, clockJobs, resumeClock } from './heartbeat.ts';
