export { decideOrder, orderNeeds, placeOrder } from './commands.ts';
export { tradingFeature } from './feature.ts';
export { presentFill } from './fills.ts';
export { presentLevel, presentOrder, presentTrade } from './present.ts';
export { restingOrders } from './queries.ts';
export type { NewOrder } from './request.ts';
export { cancelStop } from './stops/commands.ts';
export { presentStop } from './stops/present.ts';
export { stops } from './stops/tables.ts';
