export { onRampFeature } from './feature.ts';
export { beginPurchase } from './purchase.ts';
