export { cancelOrder, decideOrder, orderNeeds, placeOrder } from './commands.ts';
export { presentLevel, presentOrder, presentTrade } from './present.ts';
export { restingOrders } from './queries.ts';
export type { NewOrder } from './request.ts';
export { trading } from './routes.ts';
