/** What an answer says, before any library's encoding. */
export interface Content {
  opening?: string;
  cards: { title: string; body: string }[];
  headers: string[];
  rows: string[][];
  closing?: string;
}

const opening =
  'I compared the plans that fit what you described, going by monthly cost, support hours and what customers said in the last year. The three that came out ahead are first, and the table lists them all.';
const closing =
  'For most teams the first plan gives the most for the money, and the second suits you better if support matters more. Tell me your team size and I will work out the cost.';
const headers = ['Plan', 'Market', 'Cost', 'Seats', 'State'];
const markets = ['Europe', 'Asia', 'Africa', 'Oceania'];
const states = ['open', 'waitlist', 'retired'];

export function content(cards: number, rows: number, columns: number): Content {
  return {
    cards: Array.from({ length: cards }, (_, index) => ({
      title: `Plan ${index + 1} Team`,
      body: `Tier ${index + 1} includes shared workspaces, nightly backups and a reply from support within a day.`,
    })),
    headers: headers.slice(0, columns),
    rows: Array.from({ length: rows }, (_, index) =>
      [
        `Plan-${index + 1}q`,
        markets[index % 4]!,
        `$${((index * 53) % 880) + 110}.25`,
        `${(index * 17) % 480} seats`,
        states[index % 3]!,
      ].slice(0, columns),
    ),
  };
}

/** Each arrives in 16-character pieces, spread over `frames` frames. */
export const answers = {
  S: { frames: 120, content: { ...content(3, 8, 4), opening, closing } },
  M: { frames: 240, content: content(50, 100, 5) },
  L: { frames: 300, content: content(0, 1000, 5) },
} satisfies Record<string, { frames: number; content: Content }>;

/** Its strings in reading order. */
export function stringsOf({ opening, cards, headers, rows, closing }: Content): string[] {
  const cardStrings = cards.flatMap(({ title, body }) => [title, body]);
  return [opening, ...cardStrings, ...headers, ...rows.flat(), closing].filter((text) => text !== undefined);
}
