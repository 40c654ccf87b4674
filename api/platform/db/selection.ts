import type { Model, QueryFilter } from 'mongoose';

/** Some of a table's rows, for a reader that need not know the table. */
export interface Selection {
  count: () => Promise<number>;
  ids: (limit: number) => Promise<string[]>;
}

export function select<Row extends { _id: string }>(
  model: Model<Row>,
  filter: QueryFilter<Row>,
): Selection {
  return {
    count: () => model.countDocuments(filter).exec(),
    async ids(limit) {
      const rows = await model.find(filter, '_id').limit(limit).lean<{ _id: string }[]>();
      return rows.map(({ _id }) => _id);
    },
  };
}
