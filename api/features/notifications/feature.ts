// Identity sends notices, so nothing in this feature may import it, or any feature that does.
import type { Deps, Feature } from '../deps.ts';
import { ledgerJobs } from './jobs.ts';
import { alertsJob } from './price-alerts/job.ts';
import { pushJob } from './push/job.ts';
import { PushServices, type PushFetch } from './push/services.ts';
import { remindersJob } from './reminders.ts';
import { notificationRoutes } from './routes.ts';

export function notificationsFeature(deps: Deps, fetchPush?: PushFetch): Feature {
  const services = new PushServices(deps, fetchPush);
  const priceAlerts = alertsJob(deps);
  return {
    routes: notificationRoutes(deps, services.vapid, priceAlerts),
    jobs: [...ledgerJobs(deps), priceAlerts, remindersJob(deps), pushJob(deps, services)],
  };
}
