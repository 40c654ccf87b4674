export { auditBooks } from './books/audit.ts';
export { auditCredits, creditAccount } from './credits.ts';
export { houseFeature } from './feature.ts';
export {
  countSpending,
  forfeitToHouse,
  HOUSE_CASH,
  payFromHouse,
  readSpending,
  spendable,
  spendingNeeds,
  type Spending,
} from './spending.ts';
