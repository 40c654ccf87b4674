import { stringify } from 'csv-stringify/sync';

/** A CSV file of markets, each sound but for the cells that its row gives. */
export function sheetOf(rows: object[]): string {
  const whole = rows.map((cells, index) => ({
    title: `Question ${index}?`,
    rules: 'By the source.',
    category: 'economics',
    end_date: '2040-01-31 17:00',
    liquidity: '100',
    ...cells,
  }));
  const columns = [...new Set(whole.flatMap((row) => Object.keys(row)))];
  return stringify(whole, { header: true, columns });
}
