export { cancelOrder, decideOrder, orderNeeds, placeOrder } from './commands.ts';
export { presentFill } from './fills.ts';
export { presentLevel, presentOrder, presentTrade } from './present.ts';
export { programTrading } from './programs.ts';
export { restingOrders } from './queries.ts';
export { toRequest, type NewOrder } from './request.ts';
export { trading } from './routes.ts';
