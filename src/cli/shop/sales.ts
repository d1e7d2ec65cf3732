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

export const salesColumns = {
  day: 'date',
  product: 'text',
  channel: 'text',
  units: 'number',
  revenue: 'number',
} as const;

/** Made-up sales of 2026, which grow through the year. They are the same at each run. */
export function makeSales(count: number): (string | number)[][] {
  const days = Array.from({ length: 365 }, (_, day) =>
    new Date(Date.UTC(2026, 0, day + 1)).toISOString().slice(0, 10),
  );
  return Array.from({ length: count }, (_, at) => {
    const [product, price] = prices[(at % 7) % prices.length]!;
    const channel = channels[at % channels.length]!;
    const units = channel === 'Wholesale' ? 2 + (at % 5) : 1 + Number(at % 11 === 0);
    return [days[Math.floor(days.length * (at / count) ** 0.85)]!, product, channel, units, units * price];
  });
}

/** The demo's server has many more `sales`, in SQLite. The playground has no server, and queries these. */
export const demoData = {
  sales: { headers: Object.keys(salesColumns), rows: makeSales(2000) },
  daily_sales: { headers: ['Date', 'Product', 'Units', 'Revenue', 'Channel'], rows },
};
