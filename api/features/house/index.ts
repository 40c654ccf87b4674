export {
  countSpending,
  HOUSE_CASH,
  payFromHouse,
  readSpending,
  spendable,
  spendingNeeds,
  type Spending,
} from './spending.ts';
