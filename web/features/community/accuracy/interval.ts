/** With fewer, luck outweighs what the figures say. */
export const ENOUGH_RESULTS = 30;

const Z_95 = 1.96;

/** Where the true rate probably lies, by Wilson's score interval, which holds for small counts. */
export function likelyRange(cameTrue: number, count: number): { low: number; high: number } {
  const weight = count + Z_95 ** 2;
  const centre = (cameTrue + Z_95 ** 2 / 2) / weight;
  const reach =
    (Z_95 / weight) * Math.sqrt((cameTrue * (count - cameTrue)) / count + Z_95 ** 2 / 4);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}
