const prices = [
  ['Burr grinder', 129],
  ['Gooseneck kettle', 69],
  ['Brew scale', 39],
] as const;

const channels = ['Shop', 'Online', 'Wholesale', 'Online'];

/** Made-up figures for each product on each day of a quarter. */
const rows = Array.from({ length: 92 }, (_, day) =>
  prices.map(([product, price], index) => {
    const units = 3 + Math.floor(day / 20) + ((day * (index + 3) + index) % 7);
    const date = new Date(Date.UTC(2026, 9, day + 1)).toISOString().slice(0, 10);
    return [date, product, units, units * price, channels[(day + index) % channels.length]!];
  }),
).flat();

export const demoData = {
  daily_sales: { headers: ['Date', 'Product', 'Units', 'Revenue', 'Channel'], rows },
};
