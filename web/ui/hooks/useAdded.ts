import { useState } from 'react';

/** The items that were not in the list when it was first loaded. */
export function useAdded<Item extends { id: string }>(list: Item[] | undefined): Item[] {
  const [first, setFirst] = useState(list);
  if (list && !first) setFirst(list);
  return list && first ? list.filter(({ id }) => !first.some((item) => item.id === id)) : [];
}
