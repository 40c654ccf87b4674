/** A figure that holds from its time until that of the next step. */
export interface Step {
  time: number;
  value: number;
}

/** The item in force at a time. Before the first, that is the first. */
export function inForceAt<Item extends { time: number }>(
  items: Item[],
  time: number,
): Item | undefined {
  return items.findLast((item) => item.time <= time) ?? items[0];
}
